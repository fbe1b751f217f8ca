# Where order and rounding would show: two players equally near a watcher, fifty deaths on one tick,
# and turning without end.
game: r3
level: { width: 100, depth: 100 }
kinds:
  statue: statue.yaml
  watcher: watcher.yaml
  victim: victim.yaml
  dervish: dervish.yaml
spawn:
  - { kind: statue, at: [3, 0, 4] }
  - { kind: statue, at: [-5, 0, 0] }
  - { kind: watcher }
  - { kind: victim, at: anywhere, count: 50 }
  - { kind: dervish, at: anywhere, count: 3 }
