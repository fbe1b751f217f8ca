behaviour: dervish
variables: { heading: float }
rates: { heading: "random(20.0, 170.0)" }
do: { move: { direction: direction(heading), speed: 3 + sqrt(2 + sin(heading / 7)), turn_rate: 100 } }
