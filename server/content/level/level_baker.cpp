#include "content/level/level_baker.h"

#include "content/error.h"
#include "content/level/mesh.h"
#include "content/level/navmesh.h"
#include "content/level/stored_tile_map.h"
#include "content/tiled/conversion.h"
#include "system/weak_cache.h"

namespace statecast {
namespace {

/// What is made for a level is stored under a name of that level's own.
std::string stored_name(std::string name, std::string_view level) {
  return level.empty() ? std::move(name) : fmt::format("{} of {}", name, level);
}

std::vector<Triangle> load_level_mesh(const Node& reference, std::string_view level,
                                      FileCache& cache, Diagnostics& diagnostics) {
  const std::string path = cache.path_of(reference);
  try {
    auto triangles = level::load_stored_mesh(
        cache.get_or_create(stored_name(std::string{level_mesh_file}, level), [&] {
          if (!cache.is_on_disk()) fail("it is not among the game's files");
          return level::store_mesh(level::read_gltf_mesh(cache.track_read(path, reference.place)));
        }));
    if (!triangles) fail("the stored copy is damaged");
    return std::move(*triangles);
  } catch (const ContentError& error) {
    diagnostics.error(reference.place, "cannot use \"{}\" as the level: {}",
                      cache.display_path(path), error.message);
    return {};
  }
}

std::optional<TileMap> load_level_tiles(const TileMapRequest& request, std::string_view level,
                                        FileCache& cache, Diagnostics& diagnostics) try {
  const std::string& stored =
      cache.get_or_create(stored_name(std::string{tile_map_file}, level), [&] {
        if (!cache.is_on_disk()) fail(request.file.place, "the map is not among the game's files");
        return level::store_tile_map(tiled::load_tile_map(request, cache, diagnostics));
      });
  auto map = level::load_stored_tile_map(
      stored, Place::in_file(cache.display_path(cache.path_of(request.file))));
  if (!map) fail(request.file.place, "the stored copy of the map is damaged");
  return map;
} catch (const ContentError& error) {
  diagnostics.error(error.place, "{}", error.message);
  return std::nullopt;
}

/// Games with the same level share one copy: rooms with different parameters do, and so do reloads.
std::shared_ptr<const Terrain> share_terrain(Terrain terrain) {
  static WeakCache<Hash, Terrain> in_use;
  Hash hash = level::navmesh_fingerprint(terrain, {});
  for (const Triangle& triangle : terrain.triangles()) hash = combine(hash, triangle.colour);
  for (const Blocker& blocker : terrain.blockers())
    hash = combine(combine(hash, blocker.entity.number), blocker.colour);
  for (const auto& [type, from, to] : terrain.links()) {
    hash = combine(hash, index_of(type));
    for (const Fixed part : {from.x, from.y, from.z, to.x, to.y, to.z})
      hash = combine(hash, part.raw());
  }
  return in_use.get(hash, [&] { return std::make_shared<const Terrain>(std::move(terrain)); });
}

std::shared_ptr<const Navmesh> bake_navmesh(const std::shared_ptr<const Terrain>& terrain,
                                            const BodyShape& shape, const Place& place,
                                            std::string_view level, FileCache& cache,
                                            Diagnostics& diagnostics) try {
  // A navmesh keeps its terrain alive, so no other terrain has that address meanwhile.
  static WeakCache<std::pair<const Terrain*, Word>, Navmesh> in_use;
  const std::string name =
      fmt::format("{} {} {} {} {})", navmesh_file_prefix, to_string(shape.radius),
                  to_string(shape.height), to_string(shape.step), to_string(shape.gradient));
  const std::string& baked = cache.get_or_create(stored_name(name, level), [&] {
    return cache.is_on_disk() ? level::bake_cached(*terrain, shape) : level::bake(*terrain, shape);
  });
  auto navmesh = in_use.get({terrain.get(), name_key(baked)}, [&] {
    auto loaded = level::load_navmesh(baked, terrain, shape);
    if (!loaded) fail("the stored navmesh is damaged, or is of another level");
    return loaded;
  });
  for (const std::string& warning : level::warnings_of(baked))
    diagnostics.warning(place, "{}", warning);
  return navmesh;
} catch (const ContentError& error) {
  diagnostics.error(place, "{}", error.message);
  return nullptr;
}

}  // namespace

LevelBaker make_level_baker(FileCache& cache, Diagnostics& diagnostics) {
  return {[&](const Node& reference, std::string_view level) {
            return load_level_mesh(reference, level, cache, diagnostics);
          },
          [&](const TileMapRequest& request, std::string_view level) {
            return load_level_tiles(request, level, cache, diagnostics);
          },
          share_terrain,
          [&](const std::shared_ptr<const Terrain>& terrain, const BodyShape& shape,
              const Place& place, std::string_view level) {
            return bake_navmesh(terrain, shape, place, level, cache, diagnostics);
          }};
}

}  // namespace statecast
