behaviour: player
animator: humanoid.yaml

tuning:
  walk_speed: 2
  run_speed: 5
  jump_height: 1.2
  turn_rate: 720
  reach: 2.5
  damage: 25

variables:
  health: { type: float, initial: 100, min: 0, max: 100, visible_to: all }
  stamina: { type: float, initial: 100, min: 0, max: 100, visible_to: all }
  notice: { type: text, visible_to: owner }
  # Each of these has two thresholds, so that a value wavering round one causes no flicker.
  moving: { type: bool, on_when: length(input.move) > 0.2, off_when: length(input.move) < 0.05 }
  winded: { type: bool, on_when: stamina <= 0, off_when: stamina >= 30 }
  running:
    type: bool
    on_when: moving and input.run.held and not winded
    off_when: not moving or not input.run.held or winded

states:
  Alive:
    rates: { stamina: 10 }
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
      - { event: hurt, to: Hurt, reenter: true, run: { set: { health: health - event.amount } } }
    states:
      Able:
        parallel: true
        states:
          Legs:
            states:
              Ground:
                transitions:
                  - { to: Crouch, when: input.jump.pressed and grounded }
                states:
                  Idle:
                    keep_apart: 0.8
                    transitions:
                      - { to: Run, when: running }
                      - { to: Walk, when: moving }
                  Walk:
                    do: { move: { direction: input.move, speed: walk_speed, turn_rate: turn_rate } }
                    transitions:
                      - { to: Run, when: running }
                      - { to: Idle, when: not moving }
                  Run:
                    do: { move: { direction: input.move, speed: run_speed, turn_rate: turn_rate } }
                    rates: { stamina: -30 }
                    transitions:
                      - { to: Idle, when: not moving }
                      - { to: Walk, when: not running }

              Leap:
                do:
                  move:
                    direction: input.move
                    speed: if(running, run_speed, if(moving, walk_speed, 0))
                    turn_rate: turn_rate
                states:
                  Crouch:
                    enter: { trigger: Jump }
                    exit: { reset: Jump }
                    transitions:
                      - { to: Jump, event: clip.take_off }
                  Jump:
                    enter: { jump: jump_height }
                    transitions:
                      - { to: Run, when: grounded and running }
                      - { to: Walk, when: grounded and moving }
                      - { to: Idle, when: grounded }

          Arms:
            states:
              Ready:
                transitions:
                  - { to: Attack, when: input.attack.pressed }
              Attack:
                do: [{ trigger: Attack }, { wait_for_clip: Attack }]
                exit: { reset: Attack }
                transitions:
                  - { to: Ready, when: done }
                  - event: clip.hit
                    run:
                      find:
                        sphere: reach
                        kinds: [guard, captain]
                        limit: 1
                        each: { send: { event: hurt, to: other, with: { amount: damage } } }

      Hurt:
        enter: { trigger: Hurt }
        exit: { reset: Hurt }
        transitions:
          - { to: Able, after: 0.3s }

  Dead:
    noticeable: false
    enter: { set: { Dead: true, notice: "'You have fallen. You will rise at the camp.'" } }
    exit: { set: { notice: "''" } }
    transitions:
      - to: Alive
        after: 3s
        run:
          - teleport: home
          - set: { health: 100, stamina: 100, Dead: false }
