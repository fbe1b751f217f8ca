#include "content/tiled/map.h"

#include <cmath>
#include <numbers>

#include "content/tiled/element.h"

namespace statecast::tiled {

Cells Cells::joined(const Cells& other) const {
  if (count() == 0 || other.count() == 0) return count() == 0 ? other : *this;
  const std::int64_t left = std::min(x, other.x);
  const std::int64_t top = std::min(y, other.y);
  return {left, top, std::max(x + width, other.x + other.width) - left,
          std::max(y + height, other.y + other.height) - top};
}

bool Properties::says(std::string_view name) const {
  const auto found = by_name_.find(lower_case(name));
  return found != by_name_.end() && is_true(found->second.value);
}

Pixel Object::in_layer(const Pixel& own) const {
  const double radians = rotation * std::numbers::pi / 180;
  return position + Pixel{own.x * std::cos(radians) - own.y * std::sin(radians),
                          own.x * std::sin(radians) + own.y * std::cos(radians)};
}

const Tile* Tileset::find(Gid gid) const {
  const auto tile = tiles.find(tile_of(gid) - first_gid);
  return tile == tiles.end() ? nullptr : &tile->second;
}

bool Tileset::has(Gid gid) const {
  if (image.path.empty()) return find(gid) != nullptr;
  // Before version 0.13, Tiled could leave out the number of tiles and the image's size.
  return count == 0 || tile_of(gid) - first_gid < count;
}

Pixel Tileset::size_of(Gid gid) const {
  const Tile* tile = find(gid);
  return tile != nullptr && tile->size.x > 0 && tile->size.y > 0 ? tile->size : tile_size;
}

const Tileset& Map::tileset_of(Gid gid) const {
  return *std::prev(std::ranges::upper_bound(tilesets, tile_of(gid), {}, &Tileset::first_gid));
}

}  // namespace statecast::tiled
