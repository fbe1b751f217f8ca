// Hot reload: migrates a running world's entities to another version of their game.
// docs/reloading.md has the rules. Migrating to the same game changes nothing.
#pragma once

#include "world/world.h"

namespace statecast {

/// The ids of the level's named entities, by their names in expressions: "level.gate".
std::map<std::string, Word> named_entities(const Game& game);

/// Why a world of `from` cannot be reloaded as `to`; empty if it can.
std::string obstacle_to_reload(const Game& from, const Game& to);

struct Migration {
  Snapshot snapshot;  ///< It may lack states, which `Microstep::repair_after_reload` enters.
  /// By kind and state, both of the new game: whether its activity and rates must start again.
  std::vector<std::vector<bool>> changed_states;
  std::vector<EntityId> removed;  ///< The entities whose kind no longer exists.
};

Migration migrate(const World& world, const Game& to);

inline Snapshot snapshot_of(const World& world) { return migrate(world, world.game()).snapshot; }

}  // namespace statecast
