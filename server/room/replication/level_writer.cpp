#include "room/replication/level_writer.h"

#include <map>

#include "room/replication/tables.h"

namespace statecast {
namespace {

std::int32_t on_wire(Fixed32 metres) { return metres.raw(); }

/// Triangles that share their vertices.
struct IndexedMesh {
  explicit IndexedMesh(std::span<const Triangle> source) {
    std::map<std::array<std::int32_t, 3>, std::uint32_t> known;
    for (const Triangle& triangle : source) {
      colours.push_back(triangle.colour);
      surfaces.push_back(static_cast<wire::Surface>(triangle.surface));
      for (const auto& [x, y, z] : triangle.corners) {
        const auto [vertex, is_new] = known.try_emplace({x.raw(), y.raw(), z.raw()}, known.size());
        triangles.push_back(vertex->second);
        if (is_new) vertices.insert(vertices.end(), vertex->first.begin(), vertex->first.end());
      }
    }
    if (std::ranges::count(surfaces, wire::Surface::Solid) == std::ssize(surfaces))
      surfaces.clear();
  }

  std::vector<std::int32_t> vertices;
  std::vector<std::uint32_t> triangles;
  std::vector<std::uint32_t> colours;
  std::vector<wire::Surface> surfaces;
};

}  // namespace

flatbuffers::Offset<wire::Level> write_level(flatbuffers::FlatBufferBuilder& builder,
                                             const Game& game) {
  const Level& level = game.level;
  const IndexedMesh mesh{game.terrain ? game.terrain->triangles() : std::span<const Triangle>{}};
  const auto blockers = tables_of(game.blockers(), [&](const Blocker& blocker) {
    const Vec3& at = blocker.box.at();
    const Vec3& size = blocker.box.size();
    return wire::CreateBlocker(builder, blocker.entity.number, on_wire(at.x), on_wire(at.y),
                               on_wire(at.z), on_wire(size.x), on_wire(size.y), on_wire(size.z),
                               blocker.box.yaw().raw(), blocker.colour);
  });
  const auto if_solid = [&](const auto& items) { return game.terrain ? &items : nullptr; };
  return wire::CreateLevelDirect(
      builder, on_wire(level.width), on_wire(level.depth), if_solid(mesh.vertices),
      if_solid(mesh.triangles), if_solid(mesh.colours), !game.terrain || game.terrain->has_ground(),
      if_solid(blockers), on_wire(level.centre.x), on_wire(level.centre.z),
      static_cast<wire::View>(level.view),
      game.tile_map ? game.tile_map->pixels_per_metre.to_double() : 0,
      game.tile_map ? game.tile_map->url.c_str() : nullptr,
      mesh.surfaces.empty() ? nullptr : &mesh.surfaces);
}

}  // namespace statecast
