# yaml-language-server: $schema=statecast.schema.json
# A player is a behaviour too. It reads the controls that game.yaml declares.
behaviour: player
animator: body.yaml

tuning:
  run_speed: 5
  damage: 25

senses:
  enemy: { sight: { notices: guard, range: 2.5 } }

states:
  Free:
    transitions: # These apply in both of the states inside.
      - { to: Attack, when: input.attack.pressed }
    states:
      Idle:
        keep_apart: 0.8 # Metres from other players who are standing.
        transitions:
          - { to: Run, when: length(input.move) > 0.2 }
      Run:
        do: { move: { direction: input.move, speed: run_speed } }
        transitions: # A gap between the two thresholds keeps a wavering stick from flickering.
          - { to: Idle, when: length(input.move) < 0.1 }

  Attack:
    enter:
      - trigger: Attack
      - if: enemy.visible
        then: { send: { event: hurt, to: enemy, with: { amount: damage } } }
    transitions:
      - { to: Free, after: 0.6s }
