// Paths in a side view, which has no navmesh: each is a walk along the floor, as far as it goes.
#pragma once

#include "physics/navmesh.h"

namespace statecast {

/// `bounds` are those of the body's feet.
std::shared_ptr<const Navmesh> floor_paths(std::shared_ptr<const Terrain> terrain,
                                           const BodyShape& shape, const Area& bounds);

}  // namespace statecast
