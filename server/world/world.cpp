// The phases of a tick: commands, senses, behaviour logic, physics, animator.
#include "world/world.h"

#include "runtime/animator/parameters.h"
#include "runtime/animator/playback.h"
#include "world/digest.h"
#include "world/map_edits.h"

namespace statecast {

World::World(const Game& game, WorldOptions options)
    : game_(&game), options_(std::move(options)), population_(game), level_(game) {
  drop_caches();
  changes_.hash = scramble(options_.seed);
  populate();
  run_phases();
}

const Changes& World::step(std::span<const Command> commands) {
  // Tick 0 ran every entity. No later tick needs lists that long.
  if (now() == Tick{0}) changes_ = {.hash = changes_.hash};
  MapEdits map_edits;
  if (const Reload* next_game = reload_among(commands)) {
    map_edits = find_map_edits(*this, *next_game->game);
    begin_tick_as(*next_game);
  } else {
    changes_.begin(now() + 1);
  }
  wake_due_entities();
  clear_edges();
  for (const Command& command : commands) {
    std::visit([this](const auto& alternative) { apply(alternative); }, command);
  }
  // After the commands, since joining players have been told which ids they will get.
  for (const EntityId id : map_edits.removed) remove(id, 0);
  for (const Placement* placement : map_edits.added) place(*placement, 0);
  run_phases();
  return changes_;
}

void World::wake_due_entities() {
  timers_.expire(
      now(), [&](EntityIndex index) { return population_[index].wake; },
      [&](EntityIndex index) { awake_.insert(index); });
  if (!options_.wake_everyone) return;
  for (const Entity& entity : population_.slots()) {
    if (entity.id()) wake(entity);
  }
}

void World::run_phases() {
  run_senses();

  running_.clear();
  spawns_this_tick_ = 0;
  round_ = Round::Room;
  if (game().room) {
    // The room runs first, so that every entity sees the same room state during a tick.
    Entity& room = population_[room_entity.index()];
    if (awake_.erase(room.index())) {
      running_.push_back(room.index());
      run_logic(room);
    }
    if (std::exchange(room_changed_, false)) {
      room_watchers_.drain([&](EntityIndex index) {
        if (population_[index].id() && index != room.index()) awake_.insert(index);
      });
    }
  }
  round_ = Round::Awake;
  std::size_t awake = 0;
  for (bool more = true; more; create_pending_spawns()) {
    run_awake_entities();
    if (round_ == Round::Awake) awake = running_.size();
    more = !pending_spawns_.empty();
    round_ = Round::Spawned;
  }
  add_changed_entities(awake);

  run_physics();

  population_.each_again(running_, [&](Entity& entity) { finish_tick(entity); });
  // Tick 0 ran every entity. Free that list now, when memory use peaks.
  if (now() == Tick{0}) running_ = std::vector<EntityIndex>{};
  population_.clear_teleports();

  remove_entities();
  switch_blockers();
  list_solid_boxes();
  forced_.clear();
  changed_states_.clear();
  rehash();
  lag_history_.note(population_, changes_);
}

void World::run_awake_entities() {
  const std::size_t first = running_.size();
  awake_.drain([&](EntityIndex index) { running_.push_back(index); });
  population_.each_prefetched(std::span{running_}.subspan(first), [&](Entity& entity) {
    if (!to_run_.empty()) run_changed_sleepers(entity.index());
    run_logic(entity);
  });
  run_changed_sleepers(std::numeric_limits<EntityIndex>::max());
}

void World::run_logic(Entity& entity) {
  std::vector<StateId> forced;
  for (const auto& [whose, state] : forced_) {
    if (whose == entity.index()) forced.push_back(state);
  }
  if (!forced.empty()) entity.has_idle_layers = false;
  EntityRef self = self_of(entity);
  self.set_may_have_mail(!Mailboxes::is_empty(entity));
  interpreter_.run(self, forced,
                   changes_.reloaded ? &changed_states_[index_of(entity.kind)] : nullptr);
  if (self.behaviour().keeps_apart) separating_.push_back(entity.index());
  if (entity.kind == game().room && self.written() != 0) room_changed_ = true;
  entity.written = self.written();
  population_.prefetch_fades(entity);
}

void World::finish_tick(Entity& entity) {
  EntityRef self = self_of(entity);
  const Sleep sleep = run_animator(entity, self);
  const Reads late = self.written() | (entity.written & reads_body);
  self.note_written(entity.written);

  const bool noticeable = self.states().is_noticeable();
  // A solid body may have started or ceased to hide others.
  if ((late & reads_body) != 0 || noticeable != entity.noticeable || self.shape().is_solid)
    population_.note_change(entity, now());
  entity.noticeable = noticeable;
  plan_sleep(entity, self, late, sleep);

  // Hash the entity while it is in cache. After this, only a pending event can change it.
  stale_digests_.erase(entity.index());
  update_digest(entity);
}

Sleep World::run_animator(Entity& entity, EntityRef& self) {
  const std::vector<Layer>& layers = self.kind().animator.layers;
  const AnimatorRules& rules = self.kind().animator_rules;
  Sleep sleep;
  if (layers.empty()) return sleep;
  update_parameters(self, !population_.has_started_layers(entity));

  // The room and the body change without this entity writing to them.
  const Reads written = entity.written | self.written() | reads_room | reads_body;
  if (!entity.has_idle_layers || (written & rules.condition_reads) != 0 || has_play_request(self)) {
    advance_layers(self, population_.layers(entity, layers_));
    population_.set_layers(entity, layers_);
    entity.has_idle_layers = plan_layer_sleep(self, layers_, sleep) && !options_.wake_everyone;
  } else {
    for (std::size_t i = 0; i < layers.size() && (written & rules.pace_reads) != 0; ++i) {
      if (!layers[i].has_tracks()) continue;
      LayerState state = population_.layer(entity, i);
      if (Playback{self, i, state}.repace()) population_.set_layer(entity, i, state);
    }
    sleep.watch = rules.condition_reads;
  }
  sleep.watch |= rules.pace_reads;
  plan_parameter_sleep(self, sleep);
  return sleep;
}

void World::plan_sleep(Entity& entity, const EntityRef& self, Reads late, Sleep sleep) {
  const Tick next = now() + 1;
  const Motor& motor = self.kind().motor;
  if (entity.remove_at <= now()) leaving_.insert(entity.index());
  sleep.no_later_than(entity.remove_at);
  if (!Mailboxes::is_empty(entity)) {
    forward_due_events(entity, next);
    sleep.no_later_than(next_event_tick(entity));
  }
  // The cheapest questions come first, since an entity that runs on the next tick needs no plan.
  if (sleepless_.erase(entity.index()) || motor.is_restless(entity.actor.body)) sleep.wake = next;
  if (sleep.wake > next) plan_behaviour_sleep(self, late, sleep);
  if (sleep.wake > next)
    sleep.wake = motor.next_step(entity.actor.body, level_.closed(), now(), sleep.wake);
  sleep.wake = population_.refile(entity, now(), std::max(sleep.wake, next));

  if (sleep.wake != entity.wake) timers_.add(entity.index(), sleep.wake);
  if ((sleep.watch & reads_room) != 0) room_watchers_.insert(entity.index());
  entity.wake = sleep.wake;
  entity.watch = sleep.watch;
}

void World::remove_entities() {
  leaving_.drain([&](EntityIndex index) {
    Entity& entity = population_[index];
    forward_due_events(entity, Tick::never());
    while (mailboxes_.take(entity, [](const PendingEvent&) { return true; })) {
    }
    sum_of_digests_ -= entity.digest();
    if (entity.was_spawned) --spawned_;
    note_last_save(entity);
    changes_.removed.push_back(entity.id());
    changes_.departures.push_back({entity.id(), entity.kind});
    population_.remove(entity, now());
  });
}

// The world's hash is a sum of digests, so only changed entities need hashing again.
void World::update_digest(Entity& entity) { set_field_sum(entity, sum_of_fields(*this, entity)); }

void World::rehash() {
  stale_digests_.drain([&](EntityIndex index) {
    if (population_[index].id()) update_digest(population_[index]);
  });
  touched_.drain([&](EntityIndex index) {
    if (const EntityId id = population_[index].id()) changes_.touched.push_back(id);
  });
  changes_.hash = combine(changes_.hash, sum_of_digests_ + scramble(level_.backlog(now())));
}

void World::wake_by(Entity& entity, Tick tick) {
  if (tick >= entity.wake && entity.wake > now()) return;
  entity.wake = tick;
  timers_.add(entity.index(), tick);
}

}  // namespace statecast
