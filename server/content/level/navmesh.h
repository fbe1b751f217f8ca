// Navmeshes: baked by Recast, searched by Detour. These two are the simulation's only users of
// floats. A recording keeps the baked mesh, and Detour uses only arithmetic that IEEE 754 fixes.
#pragma once

#include <memory>
#include <string>

#include "physics/navmesh.h"
#include "physics/terrain.h"
#include "statecast/hash.h"

namespace statecast::level {

/// Differs between terrains whose navmeshes might.
Hash terrain_fingerprint(const Terrain& terrain);

/// A `stored::Navmesh`. Throws ContentError.
std::string bake(const Terrain& terrain);

/// Null if `baked` is damaged, or is not of this terrain. It must not outlive the terrain.
std::shared_ptr<const Navmesh> load_navmesh(const std::string& baked, const Terrain& terrain);

}  // namespace statecast::level
