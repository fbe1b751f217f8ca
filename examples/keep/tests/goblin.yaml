scenario: A goblin bolts from a stranger, and wanders again once it is well away
set: { spawn: none }
cast:
  gob: { spawn: goblin, at: [30, 0, 0] }
  hero: { join: {}, at: [30, 0, -2] }
steps:
  - { states: { gob: [Bolt, Wander] }, within: 5s }
  - expect: distance(gob.position, hero.position) > 8
