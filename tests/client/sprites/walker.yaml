behaviour: walker
animator:
  sheet: walker.json
  layers: { Base: { states: { Walk: } } }
states:
  Walk: { do: { move: { direction: input.move, speed: 2 } } }
