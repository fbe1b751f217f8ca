#include "content/level/level_baker.h"

#include "content/error.h"
#include "content/level/mesh.h"
#include "content/level/navmesh.h"
#include "content/level/navmesh_cache.h"
#include "system/weak_cache.h"

namespace statecast {
namespace {

std::vector<Triangle> mesh_of(const Node& reference, FileCache& shelf, Diagnostics& diagnostics) {
  const std::string path = shelf.path_of(reference);
  try {
    auto triangles = level::open_mesh(shelf.made(std::string{level_mesh_file}, [&] {
      if (!shelf.is_on_disk()) fail("it is not among the game's files");
      return level::store_mesh(level::read_gltf_mesh(shelf.to_read(path)));
    }));
    if (!triangles) fail("the stored copy is damaged");
    return std::move(*triangles);
  } catch (const ContentError& error) {
    diagnostics.error(reference.place, "cannot use \"{}\" as the level: {}", shelf.shown(path),
                      error.message);
    return {};
  }
}

/// Of all that a terrain and its baked navmesh hold.
Hash hash_of(const Terrain& terrain, const std::string& baked) {
  Hash hash = combine(level::fingerprint_of(terrain), name_key(baked));
  for (const Triangle& triangle : terrain.triangles()) hash = combine(hash, triangle.colour);
  for (const Blocker& blocker : terrain.blockers())
    hash = combine(combine(hash, blocker.entity.number), blocker.colour);
  return hash;
}

/// Games with the same level share it: those of rooms with other parameters, and of a reload.
BakedLevel level_of(Terrain draft, const Place& place, FileCache& shelf, Diagnostics& diagnostics) {
  static WeakCache<Hash, BakedLevel> in_use;
  const auto terrain = std::make_shared<const Terrain>(std::move(draft));
  try {
    const std::string& baked = shelf.made(std::string{navmesh_file}, [&] {
      return shelf.is_on_disk() ? level::bake_or_recall(*terrain) : level::bake(*terrain);
    });
    const auto shared = in_use.get(hash_of(*terrain, baked), [&] {
      auto navmesh = level::open_navmesh(baked, *terrain);
      if (!navmesh) fail("the stored navmesh is damaged, or is of another level");
      return std::make_shared<const BakedLevel>(BakedLevel{terrain, std::move(navmesh)});
    });
    return {{shared, shared->terrain.get()}, {shared, shared->navmesh.get()}};
  } catch (const ContentError& error) {
    diagnostics.error(place, "{}", error.message);
    return {terrain};
  }
}

}  // namespace

LevelBaker make_workshop(FileCache& shelf, Diagnostics& diagnostics) {
  return {[&](const Node& reference) { return mesh_of(reference, shelf, diagnostics); },
          [&](Terrain terrain, const Place& place) {
            return level_of(std::move(terrain), place, shelf, diagnostics);
          }};
}

}  // namespace statecast
