// Works out where the collision shapes of tiles and objects are.
#pragma once

#include "content/tiled/map.h"

namespace statecast::tiled {

struct Shape {
  std::vector<Pixel> points;
  bool is_closed = true;  ///< If not, it is a polyline.
  bool is_one_way = false;
  Place place;
};

/// The shapes of a tile in a layer, from the top left of its cell. Empty if the tile has none.
std::vector<Shape> shapes_in_cell(const Map& map, Gid gid);
/// The shapes of an object, in its layer: its own, or the collision shapes of its tile.
std::vector<Shape> shapes_of(const Map& map, const Object& object);

}  // namespace statecast::tiled
