# Keeps a few monsters about, of the kinds that tables/monsters.csv makes common.
behaviour: den

variables:
  brood: { type: list, of: entity, max: 2 }

noticeable: false
transitions:
  - { event: born, run: { append: { to: brood, value: event.sender } } }
  - every: 5s
    run:
      - erase: monster in brood where not monster.exists
      - if: not full(brood)
        then: { spawn: { kind: pick(m in monsters by m.frequency).kind } }
