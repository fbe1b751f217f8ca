animator: body

parameters:
  Speed: { type: float, follows: speed, damping: 0.1s }
  Attack: trigger
  Hurt: trigger
  Dead: bool

clips:
  Idle: { length: 2s, loop: true }
  Run: { length: 0.7s, loop: true }
  Attack: { length: 0.5s, events: { hit: 0.25s } }
  Hurt: { length: 0.3s }
  Death: { length: 1.2s }

layers:
  Base:
    transitions:
      - { to: Death, when: Dead }
      - { to: Hurt, when: Hurt and not Dead, reenter: true }
    states:
      Move: { blend: { by: Speed, motions: [{ at: 0, clip: Idle }, { at: 5, clip: Run }] } }
      Hurt: { transitions: { to: Move, exit_time: 1, fade: 0.1s } }
      Death: { transitions: { to: Move, when: not Dead } }

  Upper:
    mask: spine
    transitions: { to: Attack, when: Attack, reenter: true, fade: 0.1s }
    states:
      Rest: { empty: true }
      Attack: { transitions: { to: Rest, exit_time: 0.8, fade: 0.1s } }
