# yaml-language-server: $schema=../statecast.schema.json
scenario: The level can be finished with the controls alone
cast:
  fox: { join: {}, at: level.start }
  snail: { find: snail }
never: [in(fox.Hurt), in(fox.Sunk)]
steps:
  # Over the hill to the stone, and over the snail when it comes near.
  - input: { fox: { run: 1 } }
  - { expect: [fox.position.x > 23.5, snail.position.x < 26], within: 10s }
  - input: { fox: { jump: true } }
  - { states: { fox: [Jump, Run] } }
  - input: { fox: { jump: false } }

  # Across the stream.
  - { expect: fox.position.x > 30.7, within: 1s }
  - input: { fox: { jump: true } }
  - { states: { fox: [Jump, Run] } }
  - input: { fox: { jump: false } }

  # Up the cliff, with both jumps.
  - { expect: fox.position.x > 38.5, within: 1s }
  - input: { fox: { jump: true } }
  - { states: { fox: [Jump, Fall] } }
  - input: { fox: { jump: false } }
  - wait: 1 tick
  - input: { fox: { jump: true } }
  - { expect: fox.position.x > 45, within: 2s }
  - input: { fox: { run: 0, jump: false } }

  # Onto the ferry, and over the lake.
  - { expect: level.ferry.position.x < 48.1, within: 10s }
  - input: { fox: { run: 1 } }
  - { expect: fox.position.x > 48, within: 1s }
  - input: { fox: { run: 0 } }
  - { expect: level.ferry.position.x > 56.9, within: 5s }
  - input: { fox: { run: 1 } }
  - { expect: fox.position.x > 58, within: 1s }

  # To the lowest ledge, and up the others to the flag.
  - input: { fox: { jump: true } }
  - { states: { fox: [Jump, Fall] } }
  - input: { fox: { jump: false } }
  - wait: 1 tick
  - input: { fox: { jump: true } }
  - { expect: fox.position.x > 67, within: 2s }
  - input: { fox: { run: 0, jump: false } }
  - { expect: [in(fox.Idle), fox.position.y == -11], within: 1s }
  - input: { fox: { jump: true } }
  - { states: { fox: [Jump, Idle] } }
  - input: { fox: { jump: false } }
  - expect: fox.position.y == -9
  - input: { fox: { jump: true } }
  - { states: { fox: [Jump, Idle] } }
  - input: { fox: { run: 1, jump: false } }
  - { expect: fox.position.x > 68, within: 1s }
  - input: { fox: { jump: true } }
  - { expect: [in(fox.Cheer), fox.coins > 5], within: 2s }

  # And round again.
  - input: { fox: { run: 0 } }
  - { expect: [fox.position == level.start, fox.coins == 0], within: 4s }
