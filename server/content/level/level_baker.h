// Loads a level's mesh and its tile map, and bakes its navmeshes, on behalf of the compiler.
#pragma once

#include "content/file_cache.h"

namespace statecast {

/// The names of the level's binary files among a game's sources. Each navmesh's name goes on with
/// the size of its body.
inline constexpr std::string_view level_mesh_file = "(level mesh)";
inline constexpr std::string_view tile_map_file = "(tile map)";
inline constexpr std::string_view navmesh_file_prefix = "(navmesh";

/// All that it makes is stored in `cache`, so a recording needs no model, no map and no second
/// bake.
LevelBaker make_level_baker(FileCache& cache, Diagnostics& diagnostics);

}  // namespace statecast
