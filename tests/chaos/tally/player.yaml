behaviour: player

transitions:
  - { when: input.jump.pressed, run: { send: { event: press, to: room } } }
