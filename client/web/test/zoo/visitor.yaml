behaviour: visitor
variables:
  lean: { type: float, visible_to: all }
  name: { type: text, visible_to: all }
  team: { type: int, visible_to: all }
  aim: { type: float, visible_to: owner }
  cursor: { type: vector, visible_to: owner }
  target: { type: entity, visible_to: team }
update: { set: { lean: input.lean, aim: input.aim, cursor: input.cursor, target: input.target } }
do: { move: { direction: input.move, speed: 0.5, turn_rate: 200 } }
transitions:
  - { when: input.jump.pressed, run: { jump: 1 } }
  - { event: shout, run: { set: { name: event.words } } }
