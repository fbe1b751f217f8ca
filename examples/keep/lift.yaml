# It goes up to the barracks' roof and down again. Its body, in game.yaml, carries whoever is on it.
behaviour: lift
noticeable: false

tuning: { rise: 3.75, pace: 1.5 }

states:
  Down:
    transitions:
      - { to: Rising, after: 3s }
  Rising:
    do: { move_to: { target: "home + [0, rise, 0]", speed: pace } }
    transitions:
      - { to: Up, when: done }
  Up:
    transitions:
      - { to: Sinking, after: 3s }
  Sinking:
    do: { move_to: { target: home, speed: pace } }
    transitions:
      - { to: Down, when: done }
