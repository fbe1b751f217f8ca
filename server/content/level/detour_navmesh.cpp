// Loads a baked navmesh into Detour. Detour trusts its input, so the data is validated here first.
#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>

#include <utility>

#include "content/level/detour_pathfinder.h"
#include "content/level/navmesh.h"
#include "content/level/pathfinder_pool.h"
#include "content/level/tiling.h"
#include "core/limits.h"
#include "stored/level_generated.h"

namespace statecast::level {
namespace {

constexpr std::uint16_t unused = 0xffff;
constexpr std::uint16_t tile_border_flag = 0x8000;
constexpr std::size_t polygon_items = 2 * max_polygon_corners;

bool is_valid_polygon(std::span<const std::uint16_t> polygon, std::size_t vertices,
                      std::size_t polygons) {
  const auto corners = polygon.first(max_polygon_corners);
  const auto end = std::ranges::find(corners, unused);
  return end - corners.begin() >= 3 &&
         std::all_of(corners.begin(), end,
                     [&](std::uint16_t vertex) { return vertex < vertices; }) &&
         std::ranges::all_of(polygon.last(max_polygon_corners), [&](std::uint16_t neighbour) {
           return (neighbour & tile_border_flag) != 0 || neighbour < polygons;
         });
}

struct Detail {
  explicit Detail(const stored::Tile& tile)
      : ranges(tile.details()->begin(), tile.details()->end()),
        vertices(tile.detail_vertices()->begin(), tile.detail_vertices()->end()),
        triangles(tile.detail_triangles()->begin(), tile.detail_triangles()->end()) {}

  bool is_valid_for(std::size_t index, std::span<const std::uint16_t> polygon) const {
    if (4 * (index + 1) > ranges.size()) return false;
    const auto [first_vertex, vertex_count, first, count] = std::array<std::size_t, 4>{
        ranges[4 * index], ranges[4 * index + 1], ranges[4 * index + 2], ranges[4 * index + 3]};
    const auto corners =
        std::ranges::find(polygon.first(max_polygon_corners), unused) - polygon.begin();
    if (std::cmp_less(vertex_count, corners) || std::max(vertex_count, count) > UINT8_MAX ||
        3 * (first_vertex + vertex_count) > vertices.size() ||
        4 * (first + count) > triangles.size()) {
      return false;
    }
    bool has_boundary = false;
    for (std::size_t i = 4 * first; i < 4 * (first + count); i += 4) {
      if (std::max({triangles[i], triangles[i + 1], triangles[i + 2]}) >= vertex_count)
        return false;
      has_boundary |= (triangles[i + 3] & 0b010101) != 0;
    }
    return has_boundary;
  }

  std::vector<unsigned> ranges;
  std::vector<float> vertices;
  std::vector<unsigned char> triangles;
};

bool add_tile(const stored::Tile& tile, const Tiling& tiling, const BodyShape& shape,
              DetourMesh& to) {
  const std::vector<std::uint16_t> vertices(tile.vertices()->begin(), tile.vertices()->end());
  const std::vector<std::uint16_t> items(tile.polygons()->begin(), tile.polygons()->end());
  const std::size_t count = items.size() / polygon_items;
  if (count > max_tile_polygons || tile.column() >= tiling.columns() || tile.row() >= tiling.rows())
    return false;
  const Detail detail{tile};
  if (!std::ranges::all_of(detail.vertices,
                           [](float v) { return std::abs(v) <= limits::world_metres; }))
    return false;
  for (std::size_t i = 0; i < count; ++i) {
    const std::span polygon = std::span{items}.subspan(i * polygon_items, polygon_items);
    if (!is_valid_polygon(polygon, vertices.size() / 3, count) || !detail.is_valid_for(i, polygon))
      return false;
  }

  const std::vector<std::uint16_t> flags(count, 1);
  const std::vector<unsigned char> areas(count);
  dtNavMeshCreateParams parameters{
      .verts = vertices.data(),
      .vertCount = static_cast<int>(vertices.size() / 3),
      .polys = items.data(),
      .polyFlags = flags.data(),
      .polyAreas = areas.data(),
      .polyCount = static_cast<int>(count),
      .nvp = max_polygon_corners,
      .detailMeshes = detail.ranges.data(),
      .detailVerts = detail.vertices.data(),
      .detailVertsCount = static_cast<int>(detail.vertices.size() / 3),
      .detailTris = detail.triangles.data(),
      .detailTriCount = static_cast<int>(detail.triangles.size() / 4),
      .tileX = tile.column(),
      .tileY = tile.row(),
      .walkableHeight = to_metres(shape.height),
      .walkableRadius = to_metres(shape.radius),
      .walkableClimb = to_metres(shape.step + tiling.cell() * shape.gradient),
      .cs = to_metres(tiling.cell()),
      .ch = to_metres(tiling.cell_height()),
      .buildBvTree = true};
  std::ranges::copy(tiling.low_corner(tile.column(), tile.row()), std::begin(parameters.bmin));
  std::ranges::copy(tiling.high_corner(tile.column(), tile.row()), std::begin(parameters.bmax));
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&parameters, &data, &size)) return false;
  dtTileRef first_polygon = 0;
  if (dtStatusFailed(to.mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, &first_polygon))) {
    dtFree(data);
    return false;
  }
  if (tile.blocked_polygons() == nullptr) return true;
  for (const stored::BlockedPolygon* blocked : *tile.blocked_polygons()) {
    if (blocked->polygon() >= count || blocked->blocker() >= to.blocker_polygons.size())
      return false;
    to.blocker_polygons[blocked->blocker()].push_back(first_polygon | blocked->polygon());
  }
  return true;
}

/// Null if `baked` is damaged, or is for another terrain or body.
std::shared_ptr<DetourMesh> load_detour_mesh(const std::string& baked, const Terrain& terrain,
                                             const BodyShape& shape) {
  flatbuffers::Verifier verifier{reinterpret_cast<const std::uint8_t*>(baked.data()), baked.size()};
  if (!verifier.VerifyBuffer<stored::Navmesh>(nullptr)) return nullptr;
  const auto& stored = *flatbuffers::GetRoot<stored::Navmesh>(baked.data());
  const Tiling tiling{terrain, shape};
  dtNavMeshParams parameters{.tileWidth = tiling.tile_size(),
                             .tileHeight = tiling.tile_size(),
                             .maxTiles = tiling.columns() * tiling.rows(),
                             .maxPolys = max_tile_polygons};
  auto loaded = std::make_shared<DetourMesh>();
  loaded->blocker_polygons.resize(terrain.blockers().size());
  if (stored.fingerprint() != navmesh_fingerprint(terrain, shape) ||
      dtStatusFailed(loaded->mesh.init(&parameters)))
    return nullptr;
  for (const stored::Tile* tile : *stored.tiles()) {
    if (!add_tile(*tile, tiling, shape, *loaded)) return nullptr;
  }
  return loaded;
}

class DetourNavmesh final : public Navmesh {
 public:
  DetourNavmesh(std::shared_ptr<DetourMesh> loaded, const std::string& baked,
                std::shared_ptr<const Terrain> terrain, const BodyShape& shape)
      : terrain_(std::move(terrain)),
        shape_(shape),
        loaded_(std::move(loaded)),
        baked_(terrain_->blockers().empty() ? "" : baked) {}

  std::unique_ptr<Pathfinder> pathfinder() const override { return pathfinders_.make_proxy(); }

  std::vector<Vec3> triangles() const override {
    std::vector<Vec3> corners;
    const Tiling tiling{*terrain_, shape_};
    const dtNavMesh& mesh = loaded_->mesh;
    for (int i = 0; i < mesh.getMaxTiles(); ++i) {
      const dtMeshTile& tile = *mesh.getTile(i);
      for (int p = 0; tile.header != nullptr && p < tile.header->polyCount; ++p) {
        const dtPoly& polygon = tile.polys[p];
        const dtPolyDetail& detail = tile.detailMeshes[p];
        for (unsigned t = detail.triBase; t < detail.triBase + detail.triCount; ++t) {
          for (const int vertex : std::span{&tile.detailTris[4 * t], 3}) {
            corners.push_back(tiling.from_floats(
                vertex < polygon.vertCount
                    ? &tile.verts[3 * polygon.verts[vertex]]
                    : &tile.detailVerts[3 * (detail.vertBase + vertex - polygon.vertCount)]));
          }
        }
      }
    }
    return corners;
  }

 private:
  std::shared_ptr<const Terrain> terrain_;
  BodyShape shape_;
  std::shared_ptr<DetourMesh> loaded_;
  std::string baked_;  ///< Kept only if there are blockers, to give each pathfinder its own mesh.
  mutable PathfinderPool pathfinders_{
      make_pathfinder(loaded_, *terrain_, shape_), [this] {
        return make_pathfinder(
            baked_.empty() ? loaded_ : load_detour_mesh(baked_, *terrain_, shape_), *terrain_,
            shape_);
      }};
};

}  // namespace

std::shared_ptr<const Navmesh> load_navmesh(const std::string& baked,
                                            std::shared_ptr<const Terrain> terrain,
                                            const BodyShape& shape) {
  auto loaded = load_detour_mesh(baked, *terrain, shape);
  if (!loaded) return nullptr;
  return std::make_shared<DetourNavmesh>(std::move(loaded), baked, std::move(terrain), shape);
}

std::vector<std::string> warnings_of(const std::string& baked) {
  std::vector<std::string> warnings;
  if (const auto* stored = flatbuffers::GetRoot<stored::Navmesh>(baked.data())->warnings()) {
    for (const flatbuffers::String* warning : *stored) warnings.push_back(warning->str());
  }
  return warnings;
}

}  // namespace statecast::level
