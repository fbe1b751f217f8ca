# The boss. It keeps a threat table, and goes for whoever is highest in it.
behaviour: troll
include: monster.yaml
with: { stats: monsters.troll }

tuning: { leash: 20 }

variables:
  threat: { type: map, key: entity, of: float, max: 16, visible_to: all }

define:
  target: best(threat)
  has_target: size(threat) > 0
  is_lost(foe): foe.health <= 0 or distance(foe, home) > leash

actions:
  add_threat(foe, amount):
    set:
      threat[foe]: threat[foe] + amount
  on_hurt: [suffer, { add_threat: { foe: event.by, amount: event.amount * event.threat } }]

transitions:
  - when: prey.visible and not has_target and not is_lost(prey)
    run: { add_threat: { foe: prey, amount: 1 } }
  # A hero who has left has no health either.
  - when: any(foe in threat where is_lost(foe))
    run: { erase: foe in threat where is_lost(foe) }
