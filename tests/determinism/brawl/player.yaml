behaviour: player
transitions: { event: struck, run: { impulse: event.push } }
do:
  parallel:
    - move: { direction: input.move, speed: 5 }
    - face: position + direction(input.aim)
