behaviour: archer
include: hero.yaml
with: { pace: 5.5 }

transitions:
  - event: strike
    run:
      spawn:
        kind: arrow
        at: position + [0, 1.3, 0]
        with: { team: team, velocity: direction(yaw) * 40, damage: 25 }
