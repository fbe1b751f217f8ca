behaviour: arrow

tuning: { range: 16 } # No further than monsters see.

variables:
  team: { type: enum, choices: [heroes, monsters] }
  velocity: vector
  damage: float

noticeable: false
states:
  Flying:
    do:
      fly:
        velocity: velocity
        radius: 0.15
        team: other
        hit: { send: { event: hurt, to: other, with: { amount: damage, by: owner } } }
    transitions:
      - { when: done or failed, run: remove }
      - { when: "distance(position, home) > range", run: remove }
