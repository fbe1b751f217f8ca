// Converts a tile map to and from the form in which a game's sources hold it.
#pragma once

#include "compiler/tile_map.h"

namespace statecast::level {

/// Returns the bytes of a `stored::TileMap`.
std::string store_tile_map(const TileMap& map);
/// Its objects get places in `file`. Empty if the bytes are damaged.
std::optional<TileMap> load_stored_tile_map(const std::string& bytes, const Place& file);

}  // namespace statecast::level
