// The small game that the tests of saves and travel play.
#pragma once

#include "support/games.h"

namespace statecast::test {

/// A player can `earn` gold, `pay` it to another, `go` to the cave or `return`, and `die`.
inline Files bank() {
  return {{"game.yaml", R"(
game: dice
settings: { resume_grace: 8s }
levels: { town: { width: 20, depth: 20 }, cave: { width: 30, depth: 30 } }
parameters: { mode: [calm, wild] }
messages: { roll: {}, earn: {}, pay: {}, go: {}, return: {}, stray: {}, die: {} }
kinds: { player: player.yaml }
players:
  kind: player
  parameters: { rank: { type: int, trusted: true }, door: { type: int, trusted: true } }
  with: { rank: join.rank, door: join.door }
)"},
          {"player.yaml", R"(
behaviour: player
variables:
  gold: { type: int, min: 0, initial: 100, visible_to: all, saved: true }
  rolls: { type: int, visible_to: all, saved: true }
  gold_at_start: { type: int, visible_to: all }
  rank: { type: int, visible_to: all }
  door: { type: int, visible_to: all }
  nowhere: { type: text, initial: No Such Name }
enter: { set: { gold_at_start: gold } }
transitions:
  - { event: roll, run: { set: { rolls: rolls + 1 } } }
  - { event: earn, run: { set: { gold: gold + 1 } } }
  - event: pay
    run:
      find:
        sphere: 50
        kinds: player
        limit: 1
        each: { exchange: { do: { set: { gold: gold - 5, other.gold: other.gold + 5 } } } }
  - { event: go, run: { travel: { to: cave, with: { door: 2 } } } }
  - { event: return, run: { travel: { to: town } } }
  - { event: stray, run: { travel: { room: nowhere } } }
  - { event: die, run: [{ set: { gold: gold - 50 } }, remove] }
)"}};
}

inline Files bank_that_saves_nothing() {
  return edited(edited(bank(), "player.yaml", ", saved: true", ""), "player.yaml", ", saved: true",
                "");
}

}  // namespace statecast::test
