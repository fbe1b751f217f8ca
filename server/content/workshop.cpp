#include "content/workshop.h"

#include "level/cache.h"
#include "level/mesh.h"
#include "level/navmesh.h"

namespace statecast {
namespace {

std::vector<Triangle> mesh_of(const Node& reference, Shelf& shelf, Diagnostics& diagnostics) {
  const std::string path = shelf.path_of(reference);
  try {
    auto triangles = level::open_mesh(shelf.made("(level mesh)", [&] {
      if (!shelf.is_on_disk()) throw level::LevelError{"it is not among the game's files"};
      return level::store_mesh(level::read_gltf_mesh(shelf.to_read(path)));
    }));
    if (!triangles) throw level::LevelError{"the stored copy is damaged"};
    return std::move(*triangles);
  } catch (const level::LevelError& error) {
    diagnostics.error(reference.place, "cannot use \"{}\" as the level: {}", shelf.shown(path),
                      error.what());
    return {};
  }
}

std::shared_ptr<const Navmesh> navmesh_of(const Terrain& terrain, const Place& place, Shelf& shelf,
                                          Diagnostics& diagnostics) {
  try {
    const auto bake = [&] {
      return shelf.is_on_disk() ? level::bake_or_recall(terrain) : level::bake(terrain);
    };
    auto navmesh = level::open_navmesh(shelf.made(std::string{navmesh_file}, bake), terrain);
    if (!navmesh) throw level::LevelError{"the stored navmesh is damaged, or is of another level"};
    return navmesh;
  } catch (const level::LevelError& error) {
    diagnostics.error(place, "{}", error.what());
    return nullptr;
  }
}

}  // namespace

Workshop make_workshop(Shelf& shelf, Diagnostics& diagnostics) {
  return {[&](const Node& reference) { return mesh_of(reference, shelf, diagnostics); },
          [&](const Terrain& terrain, const Place& place) {
            return navmesh_of(terrain, place, shelf, diagnostics);
          }};
}

}  // namespace statecast
