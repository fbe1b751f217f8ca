# yaml-language-server: $schema=../statecast.schema.json
scenario: Of two heroes only the nearer gets a coin, which then comes back for the other
cast:
  first: { join: {}, at: [8.3, -14, 0] }
  second: { join: {}, at: [9, -14, 0] }
steps:
  - { expect: [first.coins == 1, second.coins == 0], within: 0.2s, for: 5s }
  - remove: first
  - { expect: second.coins == 1, within: 6s }
