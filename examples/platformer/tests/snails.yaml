# yaml-language-server: $schema=../statecast.schema.json
- scenario: A snail turns at the ledge and at the stone
  cast: { snail: { find: snail } }
  always: [snail.position.y == -14, snail.position.x > 25, snail.position.x < 31]
  steps:
    - { expect: [snail.heading == -1, snail.position.x > 30], within: 3s }
    - { expect: [snail.heading == 1, snail.position.x < 26], within: 4s }
    - { expect: snail.position.x > 27, within: 2s }

- scenario: A hero that lands on a snail bounces, and the snail hides for a while
  cast:
    snail: { find: snail }
    fox: { join: {}, at: [28, -11, 0] }
  never: in(fox.Hurt)
  steps:
    - { expect: [in(snail.Hide), fox.velocity.y > 0], within: 0.5s }
    - { expect: in(snail.Hide), for: 3.5s }
    - remove: fox
    - { expect: in(snail.Crawl), within: 1s }

- scenario: A snail that walks into a hero throws it back, and costs it a coin
  cast: { fox: { join: {}, at: [29, -14, 0], yaw: 270, with: { coins: 3 } } }
  steps:
    - { expect: [in(fox.Hurt), fox.coins == 2], within: 1s }
    - { expect: [in(fox.Idle), fox.position.x > 30, fox.coins == 2], within: 1s }

- scenario: A hero that faces away from the snail is thrown away from it too
  cast: { fox: { join: {}, at: [29, -14, 0], yaw: 90 } }
  never: fox.position.x < 29
  steps:
    - { expect: in(fox.Hurt), within: 1s }
    - { expect: [in(fox.Idle), fox.position.x > 30], within: 1s }

- scenario: A cornered hero is hurt once each time that the snail comes
  cast: { fox: { join: {}, at: [25.4, -14, 0], with: { coins: 3 } } }
  never: fox.position.x > 25.4
  steps:
    - { expect: in(fox.Hurt), within: 6s }
    - { expect: fox.coins == 2, for: 5s }
    - { expect: [in(fox.Hurt), fox.coins == 1], within: 3s }
