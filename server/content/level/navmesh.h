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

/// A hash of everything in a terrain and a body that affects their navmesh.
Hash navmesh_fingerprint(const Terrain& terrain, const BodyShape& shape);

/// Returns the bytes of a `stored::Navmesh`. Throws ContentError.
std::string bake(const Terrain& terrain, const BodyShape& shape);
/// As `bake`, but through the cache. A missing, damaged or read-only cache only costs time.
std::string bake_cached(const Terrain& terrain, const BodyShape& shape);

/// Null if `baked` is damaged, or is for another terrain or body.
std::shared_ptr<const Navmesh> load_navmesh(const std::string& baked,
                                            std::shared_ptr<const Terrain> terrain,
                                            const BodyShape& shape);
/// The places where a navmesh that `load_navmesh` has accepted may be wrong.
std::vector<std::string> warnings_of(const std::string& baked);

}  // namespace statecast::level
