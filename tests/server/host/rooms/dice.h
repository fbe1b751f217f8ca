// The small game that the tests of rooms play.
#pragma once

#include "support/games.h"

namespace statecast::test {

/// A player walks at its room's pace, and tells the host of each `roll` that it sends.
inline Files dice() {
  return {{"game.yaml", R"(
game: dice
settings: { max_players: 2 }
level: { width: 2000, depth: 2000 }
parameters:
  mode: [calm, wild]
  pace: { type: float, initial: 3, min: 1, max: 9 }
  ranked: { type: bool, trusted: true }
tuning:
  speed: if(mode == wild, 2 * pace, pace)
inputs: { move: stick }
messages: { roll: { per_second: 60 } }
events: { rolled: { count: int }, gift: { coins: int } }
kinds: { player: player.yaml }
room: table.yaml
players: { kind: player, predict: true }
)"},
          {"player.yaml", R"(
behaviour: player
variables:
  rolls: { type: int, visible_to: all }
  limit: { type: float, initial: speed, visible_to: all }
do: { move: { direction: input.move, speed: speed } }
transitions:
  - event: roll
    run:
      - set: { rolls: rolls + 1 }
      - emit: { event: rolled, to: host, with: { count: rolls } }
)"},
          {"table.yaml", R"(
behaviour: table
variables:
  pot: { type: int, visible_to: all }
  luck: { type: float, visible_to: all }
enter: { set: { luck: 'random(0, 1)' } }
transitions:
  - { event: gift, run: { set: { pot: pot + event.coins } } }
)"}};
}

}  // namespace statecast::test
