// Bakes a navmesh with Recast, one tile at a time: finds the polygons on which a character can
// stand.
#include <Recast.h>

#include "content/error.h"
#include "content/level/navmesh.h"
#include "content/level/tiling.h"
#include "stored/level_generated.h"

namespace statecast::level {
namespace {

int in_cells(Fixed metres, float cell) {
  return static_cast<int>(std::lround(to_metres(metres) / cell));
}

// Slopes are an area of their own, so that no polygon bends over the foot or the top of a ramp.
constexpr unsigned char flat_area = RC_WALKABLE_AREA;
constexpr unsigned char sloping_area = RC_WALKABLE_AREA - 1;

template <typename Item>
using Owned = std::unique_ptr<Item, void (*)(Item*)>;

struct BakedTile {
  Owned<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
  std::vector<stored::BlockedPolygon> blocked_polygons;
};

class TileBaker {
 public:
  TileBaker(const Terrain& terrain, const Tiling& tiling, int column, int row)
      : terrain_(terrain),
        low_(tiling.low_corner(column, row)),
        high_(tiling.high_corner(column, row)) {
    for (const int axis : {0, 2}) {
      low_.at(axis) -= static_cast<float>(border_) * cell_size;
      high_.at(axis) += static_cast<float>(border_) * cell_size;
    }
  }

  BakedTile bake() {
    const int cells = tile_cells + 2 * border_;
    const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    require(rcCreateHeightfield(&context_, *solid, cells, cells, low_.data(), high_.data(),
                                cell_size, cell_height));
    rasterise(*solid);
    rcFilterLowHangingWalkableObstacles(&context_, climb_, *solid);
    rcFilterWalkableLowHeightSpans(&context_, height_, *solid);

    const Owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    require(rcBuildCompactHeightfield(&context_, height_, climb_, *solid, *open));
    clear_unreachable(*open);
    require(rcErodeWalkableArea(&context_, radius_, *open));
    mark_blockers(*open);
    require(rcBuildDistanceField(&context_, *open));
    constexpr int smallest_island = 4;
    constexpr int merged_region = 400;
    require(rcBuildRegions(&context_, *open, border_, smallest_island, merged_region));

    const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
    constexpr float edge_error = 1.1F;
    constexpr int longest_edge = 60;
    require(rcBuildContours(&context_, *open, edge_error, longest_edge, *contours));
    BakedTile tile;
    if (contours->nconts == 0) return tile;
    require(rcBuildPolyMesh(&context_, *contours, max_polygon_corners, *tile.mesh));
    require(tile.mesh->npolys <= max_tile_polygons);
    constexpr float sample_distance = 6 * cell_size;
    require(rcBuildPolyMeshDetail(&context_, *tile.mesh, *open, sample_distance, cell_height,
                                  *tile.detail));
    for (std::uint16_t polygon = 0; int{polygon} < tile.mesh->npolys; ++polygon) {
      const std::size_t area = tile.mesh->areas[polygon];
      if (area >= sloping_area) continue;
      for (const std::uint16_t blocker : blocked_areas_.at(area - 1))
        tile.blocked_polygons.emplace_back(polygon, blocker);
    }
    return tile;
  }

 private:
  void require(bool succeeded) const {
    if (succeeded) return;
    fail("the level is too intricate for a navmesh near x = {:.0f}, z = {:.0f}; simplify it there",
         (low_[0] + high_[0]) / 2, (low_[2] + high_[2]) / 2);
  }

  void rasterise(rcHeightfield& solid) {
    const auto add = [&](const Floats& a, const Floats& b, const Floats& c, unsigned char area) {
      require(rcRasterizeTriangle(&context_, a.data(), b.data(), c.data(), area, solid));
    };
    if (terrain_.has_ground()) {
      add({low_[0], 0, low_[2]}, {low_[0], 0, high_[2]}, {high_[0], 0, high_[2]}, flat_area);
      add({low_[0], 0, low_[2]}, {high_[0], 0, high_[2]}, {high_[0], 0, low_[2]}, flat_area);
    }
    for (std::size_t i = 0; i < terrain_.triangles().size(); ++i) {
      const auto& [a, b, c] = terrain_.triangles()[i].corners;
      const bool is_flat = a.y == b.y && b.y == c.y;
      add(to_floats(a), to_floats(b), to_floats(c),
          !terrain_.is_walkable(i) ? RC_NULL_AREA
          : is_flat                ? flat_area
                                   : sloping_area);
    }
  }

  /// Calls `visit(feet, area)` for each cell of floor, and lets it change the area.
  template <typename Visit>
  void for_each_floor_cell(rcCompactHeightfield& open, const Visit& visit) const {
    for (int z = 0; z < open.height; ++z) {
      for (int x = 0; x < open.width; ++x) {
        const rcCompactCell& cell = open.cells[x + z * open.width];
        const int first = cell.index;
        for (int i = first; i < first + cell.count; ++i) {
          const Floats at{low_[0] + (static_cast<float>(x) + 0.5F) * cell_size,
                          low_[1] + static_cast<float>(open.spans[i].y) * cell_height,
                          low_[2] + (static_cast<float>(z) + 0.5F) * cell_size};
          if (open.areas[i] != RC_NULL_AREA) visit(from_floats(at.data()), open.areas[i]);
        }
      }
    }
  }

  /// Recast sees only surfaces, so it would put a floor inside a large box. Nor does it know the
  /// level's bounds.
  void clear_unreachable(rcCompactHeightfield& open) const {
    const Vec3 climb = from_floats(Floats{0, static_cast<float>(climb_) * cell_height, 0}.data());
    for_each_floor_cell(open, [&](const Vec3& feet, unsigned char& area) {
      if (!terrain_.bounds().contains(feet) || terrain_.is_inside_solid(feet + climb))
        area = RC_NULL_AREA;
    });
  }

  /// Gives the floor under each set of blockers its own area id, so that it gets its own polygons.
  void mark_blockers(rcCompactHeightfield& open) {
    // Half a cell more than a character needs, since the edges of areas are simplified.
    constexpr Fixed margin = figure::radius + Fixed::ratio(1, 10);
    const Vec3 low = from_floats(low_.data());
    const Vec3 half = (from_floats(high_.data()) - low) * Fixed::ratio(1, 2);
    std::vector<std::pair<std::uint16_t, Box>> near;
    for (std::uint16_t index = 0; const Blocker& blocker : terrain_.blockers()) {
      if (const Box box = blocker.footing(margin); box.is_near(low + half, half.x))
        near.emplace_back(index, box);
      ++index;
    }
    if (near.empty()) return;
    for_each_floor_cell(open, [&](const Vec3& feet, unsigned char& area) {
      std::vector<std::uint16_t> over;
      for (const auto& [index, box] : near) {
        if (box.is_near(feet, {}) && box.contains(feet)) over.push_back(index);
      }
      if (over.empty()) return;
      const auto number = std::ranges::find(blocked_areas_, over) - blocked_areas_.begin();
      if (number == std::ssize(blocked_areas_)) blocked_areas_.push_back(over);
      require(number + 1 < sloping_area);
      area = static_cast<unsigned char>(number + 1);
    });
  }

  const Terrain& terrain_;
  Floats low_, high_;
  std::vector<std::vector<std::uint16_t>>
      blocked_areas_;  ///< The blockers over areas 1, 2 and so on.
  rcContext context_{false};
  int radius_ = in_cells(figure::radius, cell_size);
  int height_ = in_cells(figure::height, cell_height);
  /// One cell less than a character's step height. Heights are rounded, and no path may need a
  /// higher step than the character can take.
  int climb_ = in_cells(figure::step, cell_height) - 1;
  int border_ = radius_ + 3;
};

}  // namespace

Hash terrain_fingerprint(const Terrain& terrain) {
  const Area& bounds = terrain.bounds();
  Hash hash = terrain.has_ground() ? 1 : 0;
  for (const Fixed edge : {bounds.min_x, bounds.min_z, bounds.max_x, bounds.max_z})
    hash = combine(hash, edge.raw());
  for (const Triangle& triangle : terrain.triangles()) {
    hash = combine(hash, triangle.is_of_solid ? 1 : 0);
    for (const Vec3 corner : triangle.corners)
      hash = combine(combine(combine(hash, corner.x.raw()), corner.y.raw()), corner.z.raw());
  }
  for (const Blocker& blocker : terrain.blockers()) {
    hash = combine(hash, blocker.box.yaw().raw());
    for (const Vec3& v : {blocker.box.at(), blocker.box.size()})
      hash = combine(combine(combine(hash, v.x.raw()), v.y.raw()), v.z.raw());
  }
  return hash;
}

std::string bake(const Terrain& terrain) {
  const Tiling tiling{terrain};
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<stored::Tile>> tiles;
  for (std::uint16_t row = 0; int{row} < tiling.rows; ++row) {
    for (std::uint16_t column = 0; int{column} < tiling.columns; ++column) {
      const auto [mesh, detail, blocked_polygons] = TileBaker{terrain, tiling, column, row}.bake();
      if (mesh->npolys == 0) continue;
      const auto vertices = builder.CreateVector(mesh->verts, std::size_t{3} * mesh->nverts);
      const auto polygons =
          builder.CreateVector(mesh->polys, std::size_t{2} * max_polygon_corners * mesh->npolys);
      const auto details = builder.CreateVector(detail->meshes, std::size_t{4} * detail->nmeshes);
      const auto detail_vertices =
          builder.CreateVector(detail->verts, std::size_t{3} * detail->nverts);
      const auto detail_triangles =
          builder.CreateVector(detail->tris, std::size_t{4} * detail->ntris);
      const auto blocker_polygons =
          blocked_polygons.empty() ? 0 : builder.CreateVectorOfStructs(blocked_polygons);
      tiles.push_back(stored::CreateTile(builder, column, row, vertices, polygons, details,
                                         detail_vertices, detail_triangles, blocker_polygons));
    }
  }
  if (tiles.empty())
    fail(
        "the level has nowhere to stand; floors must face up, slope by 45 degrees at most, and be "
        "in metres");
  builder.Finish(stored::CreateNavmeshDirect(builder, terrain_fingerprint(terrain), &tiles));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace statecast::level
