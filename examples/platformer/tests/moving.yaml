# yaml-language-server: $schema=../statecast.schema.json
# `statecast test .` runs these. The map's top is at height 0, so the first meadow is at -14.
- scenario: A held jump rises over two tiles
  cast: { fox: { join: {}, at: [3, -14, 0] } }
  never: fox.position.y > -11
  steps:
    - input: { fox: { jump: true } }
    - { expect: fox.position.y > -11.75, within: 0.4s }
    - { states: { fox: [Jump, Fall, Idle] }, within: 1s }

- scenario: A jump that is let go early is a short hop
  cast: { fox: { join: {}, at: [3, -14, 0] } }
  never: fox.position.y > -12.5
  steps:
    - input: { fox: { jump: true } }
    - wait: 2 ticks
    - input: { fox: { jump: false } }
    - { states: { fox: [Jump, Fall, Idle] }, within: 1s }

- scenario: A second jump goes higher, and there is no third
  cast: { fox: { join: {}, at: [3, -14, 0] } }
  steps:
    - input: { fox: { jump: true } }
    - { expect: in(fox.Fall), within: 0.5s }
    - input: { fox: { jump: false } }
    - wait: 1 tick
    - input: { fox: { jump: true } }
    - { expect: [fox.playing.Somersault, fox.position.y > -10], within: 0.4s }
    - { expect: in(fox.Fall), within: 0.5s }
    - input: { fox: { jump: false } }
    - wait: 1 tick
    - input: { fox: { jump: true } }
    - { expect: in(fox.Fall), for: 0.2s }

- scenario: A jump just past an edge counts as the first
  cast: { fox: { join: {}, at: [45, -10, 0] } }
  steps:
    - input: { fox: { run: 1 } }
    - { expect: not fox.grounded, within: 0.5s }
    - input: { fox: { jump: true } }
    - expect: [in(fox.Jump), fox.can_somersault]

- scenario: A hero runs over the hill and back, and never leaves the ground
  cast: { fox: { join: {}, at: [9, -14, 0] } }
  always: [fox.grounded, fox.position.z == 0]
  steps:
    - input: { fox: { run: 1 } }
    - { expect: fox.position.y == -12, within: 1s }
    - { expect: fox.position.x > 22.5, within: 1.5s }
    - input: { fox: { run: -1 } }
    - { expect: [fox.position.x < 9, fox.yaw == 270], within: 2.5s }
    - input: { fox: { run: 0 } }
    - expect: in(fox.Idle)

- scenario: A hero jumps up through a ledge, and lands on it
  cast: { fox: { join: {}, at: [14.5, -12, 0] } }
  steps:
    - input: { fox: { jump: true } }
    - { expect: [fox.grounded, fox.position.y == -10], within: 1s, for: 1s }

- scenario: The ferry carries a hero over the lake
  cast: { fox: { join: {}, at: [48, -10, 0] } }
  steps:
    - { expect: fox.grounded, within: 0.5s }
    - { expect: [fox.position.x > 56.5, in(fox.Idle)], within: 5s }
    - { expect: [fox.position.x < 48.5, in(fox.Idle)], within: 5s }

- scenario: A hero that falls in the water starts again
  cast: { fox: { join: {} } }
  steps:
    - place: { fox: [32.5, -14, 0] }
    - { states: { fox: [Fall, Sunk, Idle] }, within: 2s }
    - expect: distance(fox.position, level.start) <= 1
