behaviour: player
animator: humanoid.yaml

variables:
  health: { type: int, initial: 100, visible_to: all }

do: { move: { direction: input.move, speed: "if(input.run.held, 5, 2)" } }

transitions:
  - event: hurt
    run: { set: { health: "if(health > event.amount, health - event.amount, 100)" } }

states:
  Ground:
    transitions:
      - { to: Jump, when: input.jump.pressed }
    states:
      Walk:
        transitions:
          - { to: Run, when: input.run.held }
      Run:
        transitions:
          - { to: Walk, when: not input.run.held }
  Jump:
    enter: { jump: 1.6 }
    transitions:
      - { to: Run, when: grounded and input.run.held }
      - { to: Walk, when: grounded }
