- scenario: The troll goes for whoever has done most to it, unless another taunts it
  set: { level: cave, spawn: none }
  cast:
    ada: { join: { name: Ada }, at: [-4, 0, 18] }
    bo: { join: { name: Bo }, at: [4, 0, 17] }
    boss: { spawn: troll, at: [0, 0, 22] }
  steps:
    - { expect: [boss.target == ada, in(boss.Chase)], within: 0.5s }
    - send: { event: hurt, to: boss, with: { amount: 30, by: bo, threat: 1 } }
    - expect: boss.target == bo
    - send: { event: cast, from: ada, with: { ability: taunt } }
    - { expect: [boss.target == ada, "boss.threat[ada] == 101"], within: 0.2s }
    - { expect: [ada.health < 100, bo.health == 100], within: 4s }

- scenario: The troll forgets heroes who flee or leave
  set: { level: cave, spawn: none }
  cast:
    ada: { join: { name: Ada }, at: [-4, 0, 18] }
    bo: { join: { name: Bo }, at: [4, 0, 17] }
    boss: { spawn: troll, at: [0, 0, 22] }
  steps:
    - wait: 0.1s
    - send: { event: hurt, to: boss, with: { amount: 30, by: bo, threat: 1 } }
    - expect: size(boss.threat) == 2
    - remove: bo
    - { expect: boss.target == ada, within: 0.2s }
    - place: { ada: [0, 0, -15] }
    - { expect: [size(boss.threat) == 0, in(boss.Roam)], within: 0.2s }

- scenario: The troll drops its tusk
  set: { level: cave }
  cast:
    boss: { find: troll }
    drop: { find: sack }
  steps:
    - send: { event: hurt, to: boss, with: { amount: 999 } }
    - { expect: "drop.bag[troll_tusk] > 0", within: 0.2s }
