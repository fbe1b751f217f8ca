// Opens and closes blockers (doors) to match their entities' states. They switch between ticks, so
// that every entity sees the same level during a tick.
#include "world/blocking.h"
#include "world/world.h"

namespace statecast {

void World::follow_blocker(EntityId id) {
  const std::span<const Blocker> blockers = game().blockers();
  const auto blocker = std::ranges::lower_bound(blockers, id, {}, &Blocker::entity);
  if (blocker == blockers.end() || blocker->entity != id) return;
  const std::optional<EntityView> self = find(id);
  level_.set_closed(blocker - blockers.begin(), self && is_blocking(*self));
}

std::vector<EntityId> World::switched_blockers() const {
  std::vector<EntityId> entities;
  for (const Blocker* blocker : level_.switched()) entities.push_back(blocker->entity);
  return entities;
}

void World::switch_blockers() {
  level_.forget_switched();
  // A standalone machine has none of the level's entities, and its id may be a blocker's.
  if (game().blockers().empty() || options_.only) return;

  for (const auto& [id, state] : changes_.entries) follow_blocker(id);
  for (const auto& [index, state] : forced_) follow_blocker(population_[index].id());
  for (const EntityId id : changes_.spawned) follow_blocker(id);
  for (const EntityId id : changes_.removed) follow_blocker(id);

  if (level_.switched().empty()) return;
  blocker_watchers_.drain([&](EntityIndex index) {
    if (population_[index].id()) wake_by(population_[index], now() + 1);
  });
}

}  // namespace statecast
