// The server's side of compiling a level: its model and its navmesh.
#pragma once

#include "content/file_cache.h"

namespace statecast {

/// The names of the level's two binary files among a game's sources.
inline constexpr std::string_view level_mesh_file = "(level mesh)";
inline constexpr std::string_view navmesh_file = "(navmesh)";

/// What it makes goes on the shelf, so a recording needs neither the model nor another bake.
LevelBaker make_level_baker(FileCache& cache, Diagnostics& diagnostics);

}  // namespace statecast
