// Caches baked navmeshes in the user's cache folder, so that a level is baked only once.
#pragma once

#include <string>

#include "physics/terrain.h"

namespace statecast::level {

/// As `bake`, but through the cache. A missing, damaged or read-only cache only costs time.
std::string bake_cached(const Terrain& terrain);

}  // namespace statecast::level
