// Baked navmeshes kept in the user's cache folder, so that a level is baked once.
#pragma once

#include <string>

#include "physics/terrain.h"

namespace statecast::level {

/// As `bake`. A cache that is missing, damaged or cannot be written only costs time.
std::string bake_cached(const Terrain& terrain);

}  // namespace statecast::level
