# Health and buffs. Whatever can be hurt includes this in the state in which it is alive.
behaviour: mortal
animator: body.yaml

tuning: { full_health: 100 }

variables:
  health: { type: float, initial: full_health, min: 0, max: full_health, visible_to: all }
  team: { type: enum, choices: [heroes, monsters], initial: monsters }
  last_hurt_by: entity
  effects: { type: map, key: buffs, of: { stacks: int, until: float }, max: 8, visible_to: all }

define:
  # A behaviour that includes this one defines its own.
  armour: 0
  defence: armour + sum(buff, effect in effects by buff.defence * effect.stacks)
  attack_bonus: sum(buff, effect in effects by buff.attack * effect.stacks)
  haste: 1 + sum(buff, effect in effects by buff.speed * effect.stacks)
  regeneration: sum(buff, effect in effects by buff.health * effect.stacks)

actions:
  # Another dose adds a stack, up to the buff's most, and starts its time again.
  add_buff(buff):
    if: buff != none
    then:
      set:
        effects[buff]:
          stacks: min(effects[buff].stacks + 1, buff.most_stacks)
          until: time + buff.duration

  suffer:
    - set:
        health: health - max(event.amount - defence, 1)
        last_hurt_by: event.by
    - add_buff: event.buff
    - trigger: Hurt
  on_hurt: suffer # The troll does more.

exit: { clear: effects }
transitions:
  - { event: hurt, run: on_hurt }
  - when: any(buff, effect in effects where effect.until <= time)
    run:
      erase: buff, effect in effects where effect.until <= time
  - when: regeneration != 0
    every: 1s
    run: { set: { health: health + regeneration } }
