# What all that can be hurt have in common. They include it in the state in which they are alive.
behaviour: mortal
animator: body.yaml

tuning: { full_health: 100, weight: 1 }

variables:
  health: { type: float, initial: full_health, min: 0, max: full_health, visible_to: all }
  team: { type: enum, choices: [heroes, monsters], initial: monsters }
  last_hurt_by: entity

transitions:
  - event: hurt
    run:
      - set: { health: health - event.amount, last_hurt_by: event.by }
      - impulse: event.push / weight
      - trigger: Hurt
