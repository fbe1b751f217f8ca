# yaml-language-server: $schema=statecast.schema.json
# What players and guards look like. The server keeps the timing, and clients play the clips.
animator: body

parameters: # A behaviour that uses this animator has these as variables.
  Speed: { type: float, follows: speed }
  Attack: trigger

clips:
  Idle: { length: 2s, loop: true }
  Walk: { length: 1s, loop: true }
  Run: { length: 0.7s, loop: true }
  Attack: { length: 0.6s }

layers:
  Base:
    transitions: # From any state.
      - { to: Attack, when: Attack, reenter: true, fade: 0.1s }
    states:
      Move:
        blend:
          by: Speed
          motions:
            - { at: 0, clip: Idle }
            - { at: 2, clip: Walk }
            - { at: 5, clip: Run }
      Attack:
        transitions:
          - { to: Move, exit_time: 0.8, fade: 0.1s }
