# The room's own machine. Every client sees its state and its visible variables.
behaviour: rounds

tuning: { round_time: 3min, guards: 3 }

variables:
  players: { type: int, visible_to: all }
  score: { type: int, visible_to: all }
  time_left: { type: float, min: 0, visible_to: all }
  notice: { type: text, visible_to: all } # The game page shows it to every player.

transitions:
  - { event: player_joined, run: { set: { players: players + 1 } } }
  - { event: player_left, run: { set: { players: players - 1 } } }

states:
  Waiting:
    min_time: 1s
    enter: { set: { notice: "''" } }
    transitions:
      - { to: Playing, when: players > 0 }

  Playing:
    enter:
      - set: { score: 0, time_left: round_time }
      - set: { notice: "'Beat both guards and their captain in time.'" }
    rates: { time_left: -1 }
    transitions:
      - { event: guard_fell, run: { set: { score: score + 1 } } }
      - { to: Over, when: score >= guards or time_left <= 0 or players == 0 }

  Over:
    enter:
      if: score >= guards
      then: { set: { notice: "'Victory! The keep is yours.'" } }
      else:
        if: time_left <= 0
        then: { set: { notice: "'The time is up. The guards hold the keep.'" } }
        else: { set: { notice: "'A new round is about to begin.'" } }
    transitions:
      - { to: Waiting, after: 5s }
