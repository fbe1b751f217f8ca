// Blockers follow the states of their entities. They switch between ticks, so that everyone meets
// the same level on one tick.
#include "world/world.h"

namespace statecast {

void World::switch_blockers() {
  navigation_.forget_switched();
  const std::span<const Blocker> blockers = game_.blockers();
  // A lone machine has none of the level's entities, and may have taken the id of one.
  if (blockers.empty() || options_.only) return;

  const auto follow = [&](EntityId id) {
    const auto blocker = std::ranges::lower_bound(blockers, id, {}, &Blocker::entity);
    if (blocker == blockers.end() || blocker->entity != id) return;
    bool blocks = false;
    if (const std::optional<Self> self = find(id))
      self->states().each([&](StateId, const State& state) { blocks |= state.blocks; });
    navigation_.set_closed(blocker - blockers.begin(), blocks);
  };
  for (const auto& [id, state] : changes_.entries) follow(id);
  for (const auto& [index, state] : forced_) follow(population_[index].id());
  for (const EntityId id : changes_.spawned) follow(id);
  for (const EntityId id : changes_.removed) follow(id);

  if (navigation_.switched().empty()) return;
  blocker_watchers_.drain([&](EntityIndex index) {
    if (population_[index].id()) wake_by(population_[index], now() + 1);
  });
}

}  // namespace statecast
