- scenario: A round ends when all three guards have fallen, and they rise for the next
  cast:
    hero: { join: {}, at: [-35, 0, -35] }
    first: { find: guard }
    second: { find: guard }
    boss: { find: captain }
  steps:
    - { expect: in(room.Playing), within: 1.1s }
    - set: { first.health: 0, second.health: 0 }
    - { expect: room.score == 2, within: 0.1s }
    - { expect: in(room.Playing), for: 1s }
    - set: { boss.health: 0 }
    - { expect: "room.notice == 'Victory! The keep is yours.'", within: 0.2s }
    - { states: { room: [Waiting, Playing], boss: [Patrol] }, within: 7s }
    - expect: [room.score == 0, boss.health == 100]

- scenario: A round ends when the last player has left
  cast:
    hero: { join: {}, at: [-35, 0, -35] }
  steps:
    - { expect: in(room.Playing), within: 1.1s }
    - drop: hero
    - { expect: in(room.Playing), for: 1s }
    - remove: hero
    - expect: [in(room.Over), "room.notice == 'A new round is about to begin.'"]
