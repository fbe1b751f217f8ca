// Bakes navmeshes with Recast, and loads them into Detour. These two libraries are the simulation's
// only users of floats. Replays stay deterministic because a recording stores the baked mesh, and
// Detour uses only arithmetic that IEEE 754 defines exactly.
#pragma once

#include <memory>
#include <string>

#include "physics/navmesh.h"
#include "physics/terrain.h"
#include "statecast/hash.h"

namespace statecast::level {

/// A hash of everything in a terrain that affects its navmesh.
Hash terrain_fingerprint(const Terrain& terrain);

/// Returns the bytes of a `stored::Navmesh`. Throws ContentError.
std::string bake(const Terrain& terrain);
/// As `bake`, but through the cache. A missing, damaged or read-only cache only costs time.
std::string bake_cached(const Terrain& terrain);

/// Null if `baked` is damaged, or is of another terrain. The navmesh must not outlive `terrain`.
std::shared_ptr<const Navmesh> load_navmesh(const std::string& baked, const Terrain& terrain);

}  // namespace statecast::level
