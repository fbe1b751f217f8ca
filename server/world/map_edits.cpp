#include "world/map_edits.h"

#include "world/migration.h"

namespace statecast {
namespace {

/// The map's objects in `game` that `other` lacks.
std::vector<const Placement*> objects_only_in(const Game& game, const Game& other) {
  std::map<Hash, Word> unmatched;
  for (const Placement& placement : other.placements) ++unmatched[placement.map_object];
  std::vector<const Placement*> only;
  for (const Placement& placement : game.placements) {
    if (placement.map_object != 0 && --unmatched[placement.map_object] < 0)
      only.push_back(&placement);
  }
  return only;
}

}  // namespace

MapEdits find_map_edits(const World& world, const Game& to) {
  const Game& from = world.game();
  MapEdits edits{.added = objects_only_in(to, from)};
  const std::vector<const Placement*> deleted = objects_only_in(from, to);
  if (deleted.empty()) return edits;

  std::set<Word> named;
  for (const auto& [name, id] : named_entities(from)) named.insert(id);
  // An entity is known by its home, which is its object's place but for a step up or down.
  std::multimap<std::tuple<KindId, Fixed, Fixed>, const Entity*> by_home;
  for (const Entity& entity : world.population().slots()) {
    const EntityId id = entity.id();
    if (!id || entity.was_spawned || named.contains(id.number) || world.seats().contains(id))
      continue;
    by_home.insert({{entity.kind, entity.actor.home.x, entity.actor.home.z}, &entity});
  }
  for (const Placement* placement : deleted) {
    const BodyShape& shape = from[placement->kind].shape();
    const Vec3 at = bounds_for(shape, from.level).clamp(placement->at->constant()->vector());
    const auto [first, last] = by_home.equal_range({placement->kind, at.x, at.z});
    const auto found = std::find_if(first, last, [&](const auto& each) {
      return abs(Fixed{each.second->actor.home.y} - at.y) <= shape.step;
    });
    if (found == last) continue;
    edits.removed.push_back(found->second->id());
    by_home.erase(found);
  }
  return edits;
}

}  // namespace statecast
