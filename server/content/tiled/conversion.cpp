#include "content/tiled/conversion.h"

namespace statecast::tiled {
namespace {

std::size_t count_solid_tiles(const Map& map, const Selection& selection) {
  std::vector<bool> is_solid(map.cells.count());
  for (const Layer& layer : map.layers) {
    if (!selection.is_named_solid(layer)) continue;
    layer.each_tile([&](std::int64_t column, std::int64_t row, Gid /*gid*/) {
      is_solid[map.cells.index(column, row)] = true;
    });
  }
  return std::ranges::count(is_solid, true);
}

/// An infinite map has no size of its own, so it reaches as far as anything in it.
void take_in_contents(TileMap& level) {
  const auto take_in = [&](const TileMap::Point& point) {
    level.low = {std::min(level.low.x, point.x), std::min(level.low.y, point.y)};
    level.high = {std::max(level.high.x, point.x), std::max(level.high.y, point.y)};
  };
  for (const TileMap::Object& object : level.objects) {
    take_in(object.position);
    std::ranges::for_each(object.route, take_in);
  }
  for (const TileMap::Solids& solids : level.solids) {
    for (const TileMap::Edge& edge : solids.edges) std::ranges::for_each(edge, take_in);
  }
}

}  // namespace

TileMap load_tile_map(const TileMapRequest& request, FileCache& cache, Diagnostics& diagnostics) {
  const Map map = read_map(request.file, cache, diagnostics);
  const Selection selection{map, request, diagnostics};
  const auto& [x, y, width, height] = map.cells;
  TileMap level{.tile_width = static_cast<std::int32_t>(map.tile_size.x),
                .low = to_point(map.corner_of(x, y), request.file.place),
                .high = to_point(map.corner_of(x + width, y + height), request.file.place),
                .solid_tiles = count_solid_tiles(map, selection),
                .solids = find_solids(map, selection, request.view),
                .objects = find_objects(map, selection, request, diagnostics)};
  if (map.is_infinite) take_in_contents(level);
  level.url = publish_visible_map(map, selection, cache);
  return level;
}

}  // namespace statecast::tiled
