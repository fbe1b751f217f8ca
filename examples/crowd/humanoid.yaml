animator: humanoid

parameters:
  Speed: { type: float, follows: speed }
  Attack: trigger

clips:
  Idle: { length: 2s, loop: true }
  Walk: { length: 1s, loop: true }
  Run: { length: 0.7s, loop: true }
  Attack: { length: 0.6s }

layers:
  Base:
    states:
      Move:
        blend:
          by: Speed
          motions:
            - { at: 0, clip: Idle }
            - { at: 2, clip: Walk }
            - { at: 5, clip: Run }
        transitions:
          - { to: Attack, when: Attack, fade: 0.1s }
      Attack:
        transitions:
          - { to: Move, exit_time: 0.8, fade: 0.1s }
