animator: body
parameters:
  Speed: { type: float, follows: speed, damping: 0.2s }
  Flip: trigger
clips:
  Idle: { length: 1s, loop: true }
  Run: { length: 0.6s, loop: true, events: { step: [0, 50%] }, animation: Sprint_Loop }
  Flip: { length: 0.4s }
layers:
  Base:
    transitions: { to: Flip, when: Flip, fade: 0.1s }
    states:
      Move:
        blend: { by: Speed, motions: [{ at: 0, clip: Idle }, { at: 3, clip: Run }] }
      Flip: { transitions: { to: Move, exit_time: 1, fade: 20% } }
