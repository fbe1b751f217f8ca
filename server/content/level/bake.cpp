// Bakes a navmesh with Recast, one tile at a time: turns the cells on which a body can stand into
// polygons.
#include "content/error.h"
#include "content/level/navmesh.h"
#include "content/level/walkable_cells.h"
#include "stored/level_generated.h"

namespace statecast::level {
namespace {

// Slopes are an area of their own, so that no polygon bends over the foot or the top of a ramp.
constexpr unsigned char flat_area = RC_WALKABLE_AREA;
constexpr unsigned char sloping_area = RC_WALKABLE_AREA - 1;

template <typename Item>
using Owned = std::unique_ptr<Item, void (*)(Item*)>;

/// Keeps the first thing that Recast complains of.
class RecastLog final : public rcContext {
 public:
  RecastLog() { enableTimer(false); }

  std::string complaint;

 private:
  void doLog(rcLogCategory category, const char* message, int size) override {
    if (category != RC_LOG_PROGRESS && complaint.empty()) complaint.assign(message, size);
  }
};

struct BakedTile {
  Owned<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
  std::vector<stored::BlockedPolygon> blocked_polygons;
  std::string warning;
};

/// A way to cut a tile's floors into regions, and to outline them.
struct Partition {
  bool is_watershed;
  float edge_error;  ///< How far a simplified outline may stray, in cells.
};

/// Watershed regions make the best polygons, but one may overlap itself on winding stairs. Monotone
/// regions never do. The first partition that Recast has no complaint about is used.
constexpr auto partitions = std::to_array<Partition>({{true, 1.1F}, {false, 1.1F}, {false, 0.4F}});

class TileBaker {
 public:
  TileBaker(const Terrain& terrain, const BodyShape& shape, const Tiling& tiling, int column,
            int row)
      : terrain_(terrain),
        shape_(shape),
        tiling_(tiling),
        floors_{*open_, tiling, column, row},
        low_(tiling.low_corner(column, row)),
        high_(tiling.high_corner(column, row)) {
    for (const int axis : {0, 2}) {
      low_.at(axis) -= to_metres(tiling.cell() * border_cells);
      high_.at(axis) += to_metres(tiling.cell() * border_cells);
    }
    bounds_ = {tiling.from_floats(low_.data()), tiling.from_floats(high_.data())};
  }

  BakedTile bake() {
    find_floors();
    if (open_->spanCount == 0) return {};
    require(keep_walkable_cells(floors_, terrain_, shape_));
    mark_blockers();

    std::optional<BakedTile> tile;
    for (const Partition& partition : partitions) {
      log_.complaint.clear();
      tile = polygonise(partition);
      if (tile && log_.complaint.empty()) break;
    }
    if (!tile) refuse();
    if (!log_.complaint.empty()) {
      tile->warning = fmt::format("paths may be wrong {}, so simplify the level there: {}", where(),
                                  log_.complaint);
    }
    for (std::uint16_t polygon = 0; int{polygon} < tile->mesh->npolys; ++polygon) {
      const std::size_t area = tile->mesh->areas[polygon];
      if (area >= sloping_area) continue;
      for (const std::uint16_t blocker : blocked_areas_.at(area - 1))
        tile->blocked_polygons.emplace_back(polygon, blocker);
    }
    return std::move(*tile);
  }

 private:
  std::string where() const {
    const Vec3 low = terrain_.bounds().clamp(bounds_.low);
    const Vec3 high = terrain_.bounds().clamp(bounds_.high);
    return fmt::format("between x = {} and {}, and z = {} and {}", low.x.floor(), high.x.ceil(),
                       low.z.floor(), high.z.ceil());
  }
  [[noreturn]] void refuse() const {
    fail("the level is too intricate for a navmesh {}; simplify it there", where());
  }
  void require(bool succeeded) const {
    if (!succeeded) refuse();
  }

  int in_cells(Fixed height) const {
    return static_cast<int>((height / tiling_.cell_height()).ceil());
  }

  /// Only what faces up is rasterised. Walls and ceilings are left to `keep_walkable_cells`, which
  /// measures them exactly.
  void find_floors() {
    const int cells = tile_cells + 2 * border_cells;
    const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    require(rcCreateHeightfield(&log_, *solid, cells, cells, low_.data(), high_.data(),
                                to_metres(tiling_.cell()), to_metres(tiling_.cell_height())));
    const auto add = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
      require(rcRasterizeTriangle(&log_, tiling_.to_floats(a).data(), tiling_.to_floats(b).data(),
                                  tiling_.to_floats(c).data(),
                                  a.y == b.y && b.y == c.y ? flat_area : sloping_area, *solid));
    };
    if (terrain_.has_ground()) {
      const Vec3 low = flat(bounds_.low);
      const Vec3 high = flat(bounds_.high);
      add(low, {low.x, {}, high.z}, high);
      add(low, high, {high.x, {}, low.z});
    }
    for (std::size_t i = 0; const Face& face : terrain_.faces()) {
      const Triangle& triangle = terrain_.triangles()[i++];
      if (!face.faces_up() || triangle.is_roof || !face.bounds().overlaps(bounds_)) continue;
      std::apply(add, triangle.corners);
    }

    const int headroom = std::max(in_cells(shape_.height / 2), in_cells(shape_.step) + 1);
    const int climb = in_cells(shape_.step + tiling_.cell() * shape_.gradient * 3 / 2) + 1;
    rcFilterWalkableLowHeightSpans(&log_, headroom, *solid);
    require(rcBuildCompactHeightfield(&log_, headroom, climb, *solid, *open_));
  }

  /// Gives the floor under each set of blockers its own area id, so that it gets its own polygons.
  void mark_blockers() {
    // Half a cell more than a body needs, since the edges of areas are simplified.
    const Fixed margin = shape_.radius + tiling_.cell() / 2;
    const Vec3 half = (bounds_.high - bounds_.low) * Fixed::ratio(1, 2);
    std::vector<std::pair<std::uint16_t, Box>> near;
    for (std::uint16_t index = 0; const Blocker& blocker : terrain_.blockers()) {
      const Box box = blocker.box.grown(margin, shape_.height, -shape_.step);
      if (box.is_near(bounds_.low + half, half.x)) near.emplace_back(index, box);
      ++index;
    }
    if (near.empty()) return;
    floors_.each_cell([&](int x, int z, int span) {
      const Vec3 feet = floors_.middle(x, z, span);
      std::vector<std::uint16_t> over;
      for (const auto& [index, box] : near) {
        if (box.is_near(feet, {}) && box.contains(feet)) over.push_back(index);
      }
      if (over.empty()) return;
      const auto number = std::ranges::find(blocked_areas_, over) - blocked_areas_.begin();
      if (number == std::ssize(blocked_areas_)) blocked_areas_.push_back(over);
      require(number + 1 < sloping_area);
      open_->areas[span] = static_cast<unsigned char>(number + 1);
    });
  }

  /// Empty if Recast fails.
  std::optional<BakedTile> polygonise(const Partition& partition) {
    constexpr int smallest_island = 4;
    constexpr int merged_region = 400;
    constexpr int longest_edge = 60;
    const bool has_regions =
        partition.is_watershed
            ? rcBuildDistanceField(&log_, *open_) &&
                  rcBuildRegions(&log_, *open_, border_cells, smallest_island, merged_region)
            : rcBuildRegionsMonotone(&log_, *open_, border_cells, smallest_island, merged_region);
    const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
    if (!has_regions ||
        !rcBuildContours(&log_, *open_, partition.edge_error, longest_edge, *contours))
      return std::nullopt;
    BakedTile tile;
    if (contours->nconts == 0) return tile;
    const float sample_distance = to_metres(tiling_.cell() * 6);
    const float height_error = to_metres(tiling_.cell_height() * 3);
    const bool is_built = rcBuildPolyMesh(&log_, *contours, max_polygon_corners, *tile.mesh) &&
                          tile.mesh->npolys <= max_tile_polygons &&
                          rcBuildPolyMeshDetail(&log_, *tile.mesh, *open_, sample_distance,
                                                height_error, *tile.detail);
    return is_built ? std::optional{std::move(tile)} : std::nullopt;
  }

  const Terrain& terrain_;
  const BodyShape& shape_;
  const Tiling& tiling_;
  Owned<rcCompactHeightfield> open_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  TileFloors floors_;
  Floats low_, high_;
  Bounds bounds_;
  /// The blockers over areas 1, 2 and so on.
  std::vector<std::vector<std::uint16_t>> blocked_areas_;
  RecastLog log_;
};

}  // namespace

Hash navmesh_fingerprint(const Terrain& terrain, const BodyShape& shape) {
  const Area& bounds = terrain.bounds();
  Hash hash = terrain.has_ground() ? 1 : 0;
  const auto add = [&](const Vec3& v) {
    for (const Word word : vector_words(v)) hash = combine(hash, word);
  };
  for (const Fixed number : {bounds.min_x, bounds.min_z, bounds.max_x, bounds.max_z, shape.radius,
                             shape.height, shape.step, shape.gradient})
    hash = combine(hash, number.raw());
  for (const Triangle& triangle : terrain.triangles()) {
    hash = combine(hash, (triangle.is_of_solid ? 1 : 0) | (triangle.is_roof ? 2 : 0) |
                             index_of(triangle.surface) << 2);
    std::ranges::for_each(triangle.corners, add);
  }
  for (const Blocker& blocker : terrain.blockers())
    std::ranges::for_each(std::array{blocker.box.at(), blocker.box.size(), up(blocker.box.yaw())},
                          add);
  return hash;
}

std::string bake(const Terrain& terrain, const BodyShape& shape) {
  const Tiling tiling{terrain, shape};
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<stored::Tile>> tiles;
  std::vector<flatbuffers::Offset<flatbuffers::String>> warnings;
  for (std::uint16_t row = 0; int{row} < tiling.rows(); ++row) {
    for (std::uint16_t column = 0; int{column} < tiling.columns(); ++column) {
      const auto [mesh, detail, blocked_polygons, warning] =
          TileBaker{terrain, shape, tiling, column, row}.bake();
      if (!warning.empty()) warnings.push_back(builder.CreateString(warning));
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
  if (tiles.empty()) {
    fail(
        "the level has nowhere to stand for a body that is {} m wide and {} m high; floors must "
        "face up, be no steeper than its slope, and be in metres",
        to_string(shape.radius * 2), to_string(shape.height));
  }
  builder.Finish(
      stored::CreateNavmeshDirect(builder, navmesh_fingerprint(terrain, shape), &tiles, &warnings));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace statecast::level
