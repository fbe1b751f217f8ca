- scenario: The lift takes a player to the barracks' roof
  cast: { hero: { join: {} }, lift: { find: lift } }
  steps:
    - place: { hero: [11.5, 0, 8.2] }
    - { expect: [in(lift.Up), hero.position.y == 3.8, hero.speed == 0], within: 6s }
    - input: { hero: { move: [0, 0, 1] } }
    - wait: 1.5s
    - input: { hero: { move: [0, 0, 0] } }
    - { expect: in(lift.Down), within: 5s }
    - expect: hero.position.y == 3.8
