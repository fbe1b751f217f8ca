behaviour: hero
animator: body.yaml

variables:
  name: { type: text, visible_to: all }
  mood: { type: enum, choices: [calm, cross], visible_to: all }
  lean: { type: float, visible_to: all }
  aim: { type: float, visible_to: owner }
  cursor: { type: vector, visible_to: all }
  target: { type: entity, visible_to: all }
  tool: { type: tools, initial: hoe, visible_to: all }
  shed:
    type: map
    key: tools
    of: { count: int, sharp: bool }
    max: 2
    initial: { rake: { count: 4, sharp: true } }
    visible_to: all

update: { set: { lean: input.lean, aim: input.aim, cursor: input.cursor, target: input.target } }
transitions:
  - { when: input.wave.pressed, run: { trigger: Wave } }
  - { event: say, when: event.times == 9, run: { spawn: { kind: flag } } }
  - event: say
    run:
      - set: { mood: event.mood, Words: event.times }
      - emit:
          event: said
          to: everyone
          with: { text: event.text, loud: event.loud, times: event.times, at: event.at }

states:
  Alive:
    states:
      Standing:
        enter: { set: { Walking: false, Pace: 0 } }
        transitions: [{ to: Going, when: length(input.move) > 0.1 }]
      Going:
        enter: { set: { Walking: true, Pace: 3 } }
        do: { move: { direction: input.move, speed: 3, turn_rate: 1800 } }
        transitions: [{ to: Standing, when: length(input.move) <= 0.1 }]
