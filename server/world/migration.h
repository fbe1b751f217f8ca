// A running world's entities, moved to another version of their game. docs/reloading.md has the
// rules. Moving to the same game changes nothing.
#pragma once

#include "world/world.h"

namespace statecast {

/// Why a world of one game cannot go on as the other; empty if it can.
std::string obstacle_to_reload(const Game& from, const Game& to);

struct Migration {
  Snapshot snapshot;  ///< Its machines may lack states, which `Microstep::mend` enters.
  /// By kind and state, both of the new game: whether its activity and rates must start again.
  std::vector<std::vector<bool>> changed_states;
  std::vector<EntityId> removed;  ///< Those whose kind has gone.
};

Migration migrate(const World& world, const Game& to);

inline Snapshot snapshot_of(const World& world) { return migrate(world, world.game()).snapshot; }

}  // namespace statecast
