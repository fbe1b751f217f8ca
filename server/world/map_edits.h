// Hot reload: what becomes of the unnamed entities of a tile map that has been edited.
#pragma once

#include "world/world.h"

namespace statecast {

/// An object that was moved, or whose properties changed, is both removed and added.
struct MapEdits {
  std::vector<EntityId> removed;
  std::vector<const Placement*> added;  ///< Of the new game.
};

MapEdits find_map_edits(const World& world, const Game& to);

}  // namespace statecast
