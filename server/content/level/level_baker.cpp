#include "content/level/level_baker.h"

#include "content/error.h"
#include "content/level/mesh.h"
#include "content/level/navmesh.h"
#include "system/weak_cache.h"

namespace statecast {
namespace {

std::vector<Triangle> load_level_mesh(const Node& reference, FileCache& cache,
                                      Diagnostics& diagnostics) {
  const std::string path = cache.path_of(reference);
  try {
    auto triangles = level::load_stored_mesh(cache.get_or_create(std::string{level_mesh_file}, [&] {
      if (!cache.is_on_disk()) fail("it is not among the game's files");
      return level::store_mesh(level::read_gltf_mesh(cache.track_read(path)));
    }));
    if (!triangles) fail("the stored copy is damaged");
    return std::move(*triangles);
  } catch (const ContentError& error) {
    diagnostics.error(reference.place, "cannot use \"{}\" as the level: {}",
                      cache.display_path(path), error.message);
    return {};
  }
}

/// A hash of everything in a terrain and its baked navmesh.
Hash hash_of(const Terrain& terrain, const std::string& baked) {
  Hash hash = combine(level::terrain_fingerprint(terrain), name_key(baked));
  for (const Triangle& triangle : terrain.triangles()) hash = combine(hash, triangle.colour);
  for (const Blocker& blocker : terrain.blockers())
    hash = combine(combine(hash, blocker.entity.number), blocker.colour);
  return hash;
}

/// Games with the same level share one copy: rooms with different parameters do, and so do reloads.
BakedLevel bake_level(Terrain source, const Place& place, FileCache& cache,
                      Diagnostics& diagnostics) {
  static WeakCache<Hash, BakedLevel> in_use;
  const auto terrain = std::make_shared<const Terrain>(std::move(source));
  try {
    const std::string& baked = cache.get_or_create(std::string{navmesh_file}, [&] {
      return cache.is_on_disk() ? level::bake_cached(*terrain) : level::bake(*terrain);
    });
    const auto shared = in_use.get(hash_of(*terrain, baked), [&] {
      auto navmesh = level::load_navmesh(baked, *terrain);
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

LevelBaker make_level_baker(FileCache& cache, Diagnostics& diagnostics) {
  return {[&](const Node& reference) { return load_level_mesh(reference, cache, diagnostics); },
          [&](Terrain terrain, const Place& place) {
            return bake_level(std::move(terrain), place, cache, diagnostics);
          }};
}

}  // namespace statecast
