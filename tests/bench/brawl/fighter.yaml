# It runs at the nearest other fighter, strikes, and backs off to come again.
behaviour: fighter
animator: ../../../examples/crowd/humanoid.yaml

variables:
  health: { type: int, initial: 100, visible_to: all }

senses:
  foe: { sight: { notices: fighter, range: 15 } }

transitions:
  - event: hurt
    run: { set: { health: "if(health > event.amount, health - event.amount, 100)" } }

states:
  Seek:
    do: { patrol: { within: 15, points: 4, speed: 5 } }
    transitions:
      - { to: Charge, when: foe.visible }
  Charge:
    do: { follow: { target: foe.position, speed: 5, stop_at: 1 } }
    transitions:
      - { to: Strike, when: foe.distance <= 2 }
      - { to: Seek, when: not foe.visible }
  Strike:
    enter:
      - trigger: Attack
      - send: { event: hurt, to: foe, with: { amount: 10 } }
    transitions:
      - { to: Retreat, after: 0.5s }
  Retreat:
    do: { flee: { from: foe.position, speed: 3 } }
    transitions:
      - { to: Charge, after: 0.7s }
