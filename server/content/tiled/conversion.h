// Turns a Tiled map into what a level needs, and into what clients draw.
#pragma once

#include "content/tiled/selection.h"

namespace statecast::tiled {

// These throw ContentError.

/// Reads the map from disk, and publishes what clients draw of it.
TileMap load_tile_map(const TileMapRequest& request, FileCache& cache, Diagnostics& diagnostics);

// solids.cpp
std::array<TileMap::Solids, surface_count> find_solids(const Map& map, const Selection& selection,
                                                       Level::View view);

// objects.cpp
std::vector<TileMap::Object> find_objects(const Map& map, const Selection& selection,
                                          const TileMapRequest& request, Diagnostics& diagnostics);

// visible_map.cpp
/// Publishes the map's images, and its visible layers as one JSON file. Returns that file's URL.
std::string publish_visible_map(const Map& map, const Selection& selection, FileCache& cache);

}  // namespace statecast::tiled
