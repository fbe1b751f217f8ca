// The server's side of compiling a level: its model and its navmesh.
#pragma once

#include "content/file_cache.h"

namespace statecast {

/// Among a game's sources, where it is kept so that it need not be baked again.
inline constexpr std::string_view navmesh_file = "(navmesh)";

/// What it makes goes on the shelf, so a recording needs neither the model nor another bake.
LevelBaker make_workshop(FileCache& shelf, Diagnostics& diagnostics);

}  // namespace statecast
