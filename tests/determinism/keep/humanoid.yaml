animator: humanoid

parameters:
  Speed: { type: float, follows: speed }
  IsGrounded: { type: bool, initial: true, follows: grounded }
  Jump: trigger
  Attack: trigger
  Hurt: trigger
  Dead: bool

clips:
  Idle: { length: 2s, loop: true }
  Walk: { length: 1s, loop: true, events: { footstep: [25%, 75%] } }
  Run: { length: 0.7s, loop: true, events: { footstep: [25%, 75%] } }
  Jump: { length: 0.8s, events: { take_off: 0.1s } }
  Attack: { length: 0.6s, events: { hit: 0.3s } }
  Hurt: { length: 0.3s }
  Death: { length: 1.2s }

layers:
  Base:
    # These cut in from any state and any fade, in this order.
    transitions:
      - { to: Death, when: Dead }
      - { to: Hurt, when: Hurt and not Dead, reenter: true }
      # The fade lasts until take-off, so the way back to the ground is not tried before that.
      - { to: Jump, when: Jump and not Dead, reenter: true, fade: 0.1s }
    states:
      Ground:
        entry:
          - { to: Run, when: Speed > 4 }
          - { to: Walk, when: Speed > 0 }
        states:
          Idle:
            transitions:
              - { to: Ground, when: Speed > 0, fade: 0.2s, interrupted_by: destination }
          Walk:
            speed: max(Speed / 2, 0.5)
            transitions:
              - { to: Run, when: Speed > 4, fade: 0.2s, interrupted_by: destination }
              - { to: Idle, when: Speed == 0, fade: 0.2s, interrupted_by: destination }
          Run:
            transitions:
              - { to: Ground, when: Speed <= 4, fade: 0.2s, interrupted_by: destination }
      Jump:
        transitions:
          - { to: Ground, when: IsGrounded, fade: 0.15s }
      Hurt:
        transitions:
          - { to: Ground, exit_time: 1, fade: 0.1s }
      Death:
        transitions:
          - { to: Ground, when: not Dead }

  # The arms swing while the legs go on with whatever they are doing.
  Upper:
    mask: spine
    transitions:
      # Rest is still the source while a swing fades in, so this must be allowed to reenter it.
      - { to: Rest, when: (Hurt or Dead) and playing.Upper.Attack, reenter: true }
      - { to: Attack, when: Attack and not Hurt and not Dead, reenter: true, fade: 0.1s }
    states:
      Rest: { empty: true }
      Attack:
        transitions:
          - { to: Rest, exit_time: 0.8, fade: 0.1s }
