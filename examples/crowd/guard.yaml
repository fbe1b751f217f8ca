behaviour: guard
animator: humanoid.yaml

tuning: { reach: 2 }

variables:
  health: { type: float, initial: 100, min: 0, max: 100, visible_to: all }

senses:
  target: { sight: { notices: player, range: 10 } }

states:
  Calm:
    transitions:
      - { to: Chase, when: target.visible }
    states:
      Patrol:
        do: { patrol: { within: 15, points: 4, speed: 3.5, once: true } }
        transitions:
          - { to: Wait, when: done }
      Wait:
        transitions:
          - { to: Patrol, after: 2s }

  Chase:
    do: { follow: { target: target.position, speed: 5, stop_at: 0.2 } }
    transitions:
      - { to: Attack, when: target.distance <= reach }
      - { to: Patrol, when: not target.visible, for: 5s }

  Attack:
    transitions:
      - { to: Flee, when: health < 30 }
      - { to: Chase, when: target.distance > 1.2 * reach }
      - cooldown: 2s
        run:
          - trigger: Attack
          - send: { event: hurt, to: target, with: { amount: 10 } }
          # The player is taken to hit back.
          - set: { health: health - 25 }

  Flee:
    do: { flee: { from: target.position, speed: 6 } }
    rates: { health: 5 }
    transitions:
      - { to: Patrol, when: health > 60 }
