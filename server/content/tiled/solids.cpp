// Gathers a map's solid tiles and objects into merged outlines.
#include <unordered_map>

#include "content/error.h"
#include "content/tiled/conversion.h"
#include "content/tiled/outlines.h"
#include "content/tiled/shapes.h"

namespace statecast::tiled {
namespace {

/// How one tile is solid in one layer.
struct SolidTile {
  std::optional<Surface> surface;
  std::vector<Shape> shapes;  ///< If there are none, it fills its cell.
  bool is_within_cell = true;
};

class SolidFinder {
 public:
  SolidFinder(const Map& map, const Selection& selection, Level::View view)
      : map_(map), selection_(selection), view_(view) {}

  std::array<TileMap::Solids, surface_count> find() && {
    // Layers that lie on one grid are merged, so a wall that is in several of them counts once.
    std::map<std::pair<double, double>, std::vector<const Layer*>> grids;
    for (const Layer& layer : map_.layers) {
      if (!layer.tiles.empty()) grids[{layer.offset.x, layer.offset.y}].push_back(&layer);
      for (const Object& object : layer.objects) {
        const auto surface = selection_.surface_of(layer, object);
        if (!surface) continue;
        for (const Shape& shape : shapes_of(map_, object)) add(shape, layer.offset, *surface);
      }
    }
    for (const auto& [offset, layers] : grids) add_tiles(layers);

    for (std::size_t i = 0; i < surface_count; ++i) {
      std::vector<TileMap::Edge>& edges = solids_.at(i).edges;
      edges = merge_edges(edges);
      for (const auto& [from, to] : merge_edges(lines_.at(i)))
        edges.insert(edges.end(), {{from, to}, {to, from}});
    }
    std::erase_if(solids_[index_of(Surface::OneWay)].edges,
                  [](const TileMap::Edge& edge) { return edge[1].x <= edge[0].x; });
    return std::move(solids_);
  }

 private:
  void add_tiles(std::span<const Layer* const> layers) {
    Cells cells;
    for (const Layer* layer : layers) cells = cells.joined(layer->cells);
    std::array<std::vector<bool>, surface_count> is_full;
    is_full.fill(std::vector<bool>(cells.count()));
    each_solid_tile(layers, [&](std::int64_t column, std::int64_t row, const SolidTile& tile) {
      if (tile.shapes.empty())
        is_full.at(index_of(in_view(*tile.surface)))[cells.index(column, row)] = true;
    });
    const Layer& first = *layers.front();
    each_solid_tile(layers, [&](std::int64_t column, std::int64_t row, const SolidTile& tile) {
      if (is_full[index_of(Surface::Solid)][cells.index(column, row)] && tile.is_within_cell)
        return;
      for (const Shape& shape : tile.shapes)
        add(shape, first.offset + map_.corner_of(column, row), *tile.surface);
    });
    for (std::size_t i = 0; i < surface_count; ++i) {
      for (const auto& [x, y, width, height] :
           cover_with_rectangles(cells, std::move(is_full.at(i)))) {
        const auto [right, bottom] = map_.corner_of(width, height);
        add({.points = {{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}, .place = first.place},
            first.offset + map_.corner_of(x, y), static_cast<Surface>(i));
      }
    }
  }

  template <typename Visit>
  void each_solid_tile(std::span<const Layer* const> layers, const Visit& visit) const {
    for (const Layer* layer : layers) {
      std::unordered_map<Gid, SolidTile> known;
      layer->each_tile([&](std::int64_t column, std::int64_t row, Gid gid) {
        const auto [entry, is_new] = known.try_emplace(gid);
        if (is_new) entry->second = solid_tile(*layer, gid);
        if (entry->second.surface) visit(column, row, entry->second);
      });
    }
  }

  SolidTile solid_tile(const Layer& layer, Gid gid) const {
    static const Tile plain;
    const Tile* found = map_.tileset_of(gid).find(gid);
    const Tile& tile = found != nullptr ? *found : plain;
    SolidTile solid{.shapes = shapes_in_cell(map_, gid)};
    solid.is_within_cell = is_within_cell(solid);
    solid.surface = selection_.surface_of(layer, tile.properties, !solid.shapes.empty());
    if (solid.shapes.size() == 1 && !solid.shapes.front().is_one_way && fills_cell(solid))
      solid.shapes.clear();
    return solid;
  }

  bool is_within_cell(const SolidTile& tile) const {
    return std::ranges::all_of(tile.shapes, [&](const Shape& shape) {
      return std::ranges::all_of(shape.points, [&](const Pixel& point) {
        return std::min(
                   {point.x, point.y, map_.tile_size.x - point.x, map_.tile_size.y - point.y}) >= 0;
      });
    });
  }

  bool fills_cell(const SolidTile& tile) const {
    const Shape& shape = tile.shapes.front();
    const Point cell = to_point(map_.tile_size, shape.place);
    return shape.is_closed && tile.is_within_cell &&
           std::abs(doubled_area(polygon_of(shape, {}))) == std::int64_t{2} * cell.x * cell.y;
  }

  /// Nothing comes down on a wall that is seen from the top, so there it cannot be one-way.
  Surface in_view(Surface surface) const {
    return surface == Surface::OneWay && view_ == Level::View::Top ? Surface::Solid : surface;
  }

  static Polygon polygon_of(const Shape& shape, const Pixel& offset) {
    Polygon polygon;
    for (const Pixel& point : shape.points)
      polygon.push_back(to_point(offset + point, shape.place));
    return polygon;
  }

  void add(const Shape& shape, const Pixel& offset, Surface surface) {
    if ((points_ += shape.points.size()) > limits::map_solid_points) {
      fail(shape.place,
           "a map's solid shapes may have {} points in all; simplify them, or make fewer layers "
           "solid",
           limits::map_solid_points);
    }
    const std::size_t index = index_of(in_view(shape.is_one_way ? Surface::OneWay : surface));
    Polygon polygon = polygon_of(shape, offset);
    const std::int64_t area = doubled_area(polygon);
    if (!shape.is_closed || area == 0) {
      if (shape.is_closed) polygon.push_back(polygon.front());
      // A line has two sides, which must not cancel. So all lines run one way until they are
      // merged.
      for (std::size_t i = 1; i < polygon.size(); ++i) {
        const auto [from, to] = std::minmax(polygon[i - 1], polygon[i]);
        lines_.at(index).push_back({from, to});
      }
      return;
    }
    if (area < 0) std::ranges::reverse(polygon);
    TileMap::Solids& solids = solids_.at(index);
    for (std::size_t i = 0; i < polygon.size(); ++i)
      solids.edges.push_back({polygon[i], polygon[(i + 1) % polygon.size()]});
    if (view_ == Level::View::Top && !triangulate(std::move(polygon), solids.insides))
      fail(shape.place, "this polygon crosses itself, so it has no clear inside");
  }

  const Map& map_;
  const Selection& selection_;
  Level::View view_;
  std::array<TileMap::Solids, surface_count> solids_;
  std::array<std::vector<TileMap::Edge>, surface_count> lines_;
  std::size_t points_ = 0;
};

}  // namespace

std::array<TileMap::Solids, surface_count> find_solids(const Map& map, const Selection& selection,
                                                       Level::View view) {
  return SolidFinder{map, selection, view}.find();
}

}  // namespace statecast::tiled
