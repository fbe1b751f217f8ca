// Loads a level's mesh and bakes its navmesh, on behalf of the compiler.
#pragma once

#include "content/file_cache.h"

namespace statecast {

/// The names of the level's two binary files among a game's sources.
inline constexpr std::string_view level_mesh_file = "(level mesh)";
inline constexpr std::string_view navmesh_file = "(navmesh)";

/// The mesh and the navmesh are stored in `cache`, so a recording needs no model and no second
/// bake.
LevelBaker make_level_baker(FileCache& cache, Diagnostics& diagnostics);

}  // namespace statecast
