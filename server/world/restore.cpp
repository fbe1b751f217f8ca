// Restores a world from a snapshot: from a recording's keyframe, or for a hot reload.
#include "world/digest.h"
#include "world/migration.h"
#include "world/world.h"

namespace statecast {

World::World(const Game& game, const Snapshot& snapshot, WorldOptions options)
    : game_(&game),
      options_(std::move(options)),
      seats_(snapshot.seats),
      population_(game),
      level_(game),
      changes_{.tick = snapshot.tick, .hash = snapshot.hash} {
  std::vector<std::size_t> counts(game.kinds.size());
  for (const SavedEntity& saved : snapshot.entities) ++counts[index_of(saved.entity.kind)];
  for (const Kind& kind : game.kinds)
    population_.reserve(kind.id, with_headroom(counts[index_of(kind.id)]));
  population_.restore_slots(snapshot.slots, snapshot.vacancies);
  for (const SavedEntity& saved : snapshot.entities) restore_entity(saved);
  drop_caches();

  level_.set_backlog(now(), snapshot.searches_booked);
  const std::span<const Blocker> blockers = game.blockers();
  for (const Blocker& blocker : blockers) follow_blocker(blocker.entity);
  level_.forget_switched();
  list_solid_boxes();
  for (const EntityId id : snapshot.switched_blockers) {
    const auto blocker = std::ranges::find(blockers, id, &Blocker::entity);
    if (blocker != blockers.end()) level_.note_switched(blocker - blockers.begin());
  }
}

void World::correct_rates() {
  for (EntityIndex index = 1; index < population_.slots().size(); ++index) {
    Entity& entity = population_[index];
    if (!entity.id()) continue;
    EntityRef self = self_of(entity);
    statecast::correct_rates(self);
    if (self.written() != 0) update_digest(entity);
  }
}

void World::restore_entity(const SavedEntity& saved) {
  Entity& entity = population_.restore(saved.entity.id(), saved.entity.kind);
  entity.actor = saved.entity.actor;
  entity.remove_at = saved.entity.remove_at;
  entity.was_spawned = saved.entity.was_spawned;
  spawned_ += entity.was_spawned ? 1 : 0;
  std::ranges::copy(saved.record, population_.record(entity).begin());
  std::ranges::copy(saved.collections, population_.collections(entity).begin());
  population_.set_layers(entity, saved.layers);
  for (const PendingEvent& pending : saved.pending_events) mailboxes_.add(entity, pending);

  population_.reveal(entity, entity.actor.body.segment.position_after(now()));
  note_step(entity);
  entity.noticeable = self_of(entity).states().is_noticeable();
  entity.field_sum = sum_of_fields(*this, entity);
  sum_of_digests_ += entity.digest();
  // A snapshot does not say what the entity was waiting for, and waking early is harmless.
  wake(entity);

  std::vector<LagHistory::Sample> past = saved.past;
  for (LagHistory::Sample& sample : past)
    sample.noticeable = inspect(entity, sample).states().is_noticeable();
  if (!past.empty()) past.back().digest = entity.digest();
  lag_history_.set_samples(entity.id(), std::move(past));
}

void World::drop_caches() {
  senses_.clear();
  for (const Kind& kind : game().kinds) {
    for (const Sense& sense : kind.senses) senses_.emplace_back(kind.id, sense);
    if (kind.controls.empty()) continue;
    for (const EntityIndex index : population_.of_kind(kind.id))
      with_button_edges_.push_back(population_[index].id());
  }
}

void World::begin_tick_as(const Reload& reload) {
  Migration migration = migrate(*this, *reload.game);
  *this = World{*reload.game, migration.snapshot, options_};
  reloaded_game_ = reload.game;
  changed_states_ = std::move(migration.changed_states);
  changes_.begin(now() + 1);
  changes_.reloaded = true;
  changes_.removed = std::move(migration.removed);
}

}  // namespace statecast
