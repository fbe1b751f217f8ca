# The room's own machine. Every client sees its state and its visible variables.
behaviour: rounds

tuning: { round_time: 3min, guards: 3 }

variables:
  players: { type: int, visible_to: all }
  score: { type: int, visible_to: all }
  time_left: { type: float, min: 0, visible_to: all }

transitions:
  - { event: player_joined, run: { set: { players: players + 1 } } }
  - { event: player_left, run: { set: { players: players - 1 } } }

states:
  Waiting:
    min_time: 1s
    transitions:
      - { to: Playing, when: players > 0 }

  Playing:
    enter: { set: { score: 0, time_left: round_time } }
    rates: { time_left: -1 }
    transitions:
      - { event: guard_fell, run: { set: { score: score + 1 } } }
      - { to: Over, when: score >= guards or time_left <= 0 or players == 0 }

  Over:
    transitions:
      - { to: Waiting, after: 5s }
