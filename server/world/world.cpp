// The phases of a tick: commands, senses, behaviour logic, physics, animator.
#include "world/world.h"

#include "core/prefetch.h"
#include "world/fields.h"

namespace statecast {

World::World(const Game& game, WorldOptions options)
    : game_(&game), options_(std::move(options)), population_(game), navigation_(game) {
  drop_caches();
  changes_.hash = scramble(options_.seed);
  populate();
  run_phases();
}

const Changes& World::step(std::span<const Command> commands) {
  if (now() == Tick{0}) {
    // Tick 0 ran everyone. No later tick needs lists that long.
    changes_ = {.hash = changes_.hash};
    runners_ = std::vector<Runner>{};
    due_ = std::vector<EntityIndex>{};
  }
  if (const Reload* next_game = reload_among(commands)) {
    begin_tick_as(*next_game);
  } else {
    changes_.begin(now() + 1);
  }
  wake_those_due();
  clear_edges();
  for (const Command& command : commands) {
    std::visit([this](const auto& alternative) { apply(alternative); }, command);
  }
  run_phases();
  return changes_;
}

void World::wake_those_due() {
  timers_.expire(
      now(), [&](EntityIndex index) { return population_[index].sleep.wake; },
      [&](EntityIndex index) { awake_.insert(index); });
  if (!options_.wake_everyone) return;
  for (const Entity& entity : population_.slots()) {
    if (entity.id()) wake(entity);
  }
}

void World::run_phases() {
  run_senses();

  runners_.clear();
  births_this_tick_ = 0;
  if (game().room) {
    // The room goes first, so that everyone sees the same room on one tick.
    const Entity& room = population_[room_entity.index()];
    if (awake_.erase(room.index())) run_logic(room.index());
    if (std::exchange(room_changed_, false)) {
      room_watchers_.drain([&](EntityIndex index) {
        if (population_[index].id() && index != room.index()) awake_.insert(index);
      });
    }
  }
  for (bool more = true; more; deliver_births()) {
    run_those_awake();
    more = !births_.empty();
  }

  run_physics();

  for (const Runner& runner : runners_) {
    Entity& entity = population_[runner.index];
    Self self = self_of(entity);
    self.note_written(runner.written);
    animate(self, population_.layers(entity));
    plan_sleep(entity, self);
  }

  remove_entities();
  switch_blockers();
  forced_.clear();
  changed_states_.clear();
  rehash();
  hindsight_.note(population_, changes_);
}

void World::run_those_awake() {
  due_.clear();
  awake_.drain([&](EntityIndex index) { due_.push_back(index); });
  // An entity says where its record is, so it is asked for earlier still.
  constexpr std::size_t lead = 3;
  for (std::size_t i = 0; i < due_.size(); ++i) {
    if (i + 2 * lead < due_.size()) prefetch(&population_[due_[i + 2 * lead]]);
    if (i + lead < due_.size()) {
      const Entity& entity = population_[due_[i + lead]];
      prefetch<Word>(population_.record(entity));
      prefetch<LayerState>(population_.layers(entity));
    }
    run_logic(due_[i]);
  }
}

void World::run_physics() {
  crowding_.clear();
  for (const Runner& runner : runners_) {
    if (runner.spacing.raw() > 0) crowding_.add(self_of(population_[runner.index]), runner.spacing);
  }
  crowding_.sort();
  const bool has_blockers = !game().blockers().empty();
  for (Runner& runner : runners_) {
    Self self = self_of(population_[runner.index]);
    Steering steering = Interpreter::steer(self);
    if (runner.spacing.raw() > 0) crowding_.adjust(self, runner.spacing, steering);
    if (has_blockers && steering.velocity != Vec3{}) blocker_watchers_.insert(runner.index);
    self.move(steering, navigation_.closed());
    runner.written |= self.written();
  }
}

void World::run_logic(EntityIndex index) {
  std::vector<StateId> forced;
  for (const auto& [whose, state] : forced_) {
    if (whose == index) forced.push_back(state);
  }
  Entity& entity = population_[index];
  Self self = self_of(entity);
  interpreter_.run(self, forced,
                   changes_.reloaded ? &changed_states_[index_of(entity.kind)] : nullptr);
  runners_.push_back({index, Crowding::spacing_of(self), self.written()});
  touched_.insert(index);
  if (entity.kind == game().room && self.written() != 0) room_changed_ = true;
}

void World::plan_sleep(Entity& entity, const Self& self) {
  entity.noticeable = self.states().is_noticeable();
  if (entity.remove_at <= now()) leaving_.insert(entity.index());
  forward_letters(entity, now() + 1);

  Sleep sleep{
      .wake = std::min({entity.remove_at, next_letter(entity), population_.refile(entity, now())})};
  plan_behaviour_sleep(self, sleep);
  plan_animator_sleep(self, population_.layers(entity), sleep);
  sleep.wake = std::max(game().motor.next_step(entity.actor.body, now(), sleep.wake), now() + 1);

  if (sleep.wake != entity.sleep.wake) timers_.add(entity.index(), sleep.wake);
  if ((sleep.watch & reads_room) != 0) room_watchers_.insert(entity.index());
  entity.sleep = sleep;
}

void World::remove_entities() {
  leaving_.drain([&](EntityIndex index) {
    Entity& entity = population_[index];
    forward_letters(entity, Tick::never());
    while (post_.take(entity, [](const Letter&) { return true; })) {
    }
    sum_of_digests_ -= entity.digest;
    if (entity.was_spawned) --spawned_;
    changes_.removed.push_back(entity.id());
    population_.remove(entity);
  });
}

void World::rehash() {
  // The digests are added up, so only those that have changed need be worked out again.
  touched_.drain([&](EntityIndex index) {
    Entity& entity = population_[index];
    if (!entity.id()) return;
    sum_of_digests_ -= std::exchange(entity.digest, digest_of(*this, entity));
    sum_of_digests_ += entity.digest;
    changes_.touched.push_back(entity.id());
  });
  changes_.hash = combine(changes_.hash, sum_of_digests_ + scramble(navigation_.backlog(now())));
}

void World::wake_by(Entity& entity, Tick tick) {
  if (tick >= entity.sleep.wake && entity.sleep.wake > now()) return;
  entity.sleep.wake = tick;
  timers_.add(entity.index(), tick);
}

void World::write(Entity& entity, const Variable& variable, std::span<const Word> words) {
  Self self = self_of(entity);
  self.set(variable, words);
  if (self.written() == 0) return;
  touched_.insert(entity.index());
  if ((self.written() & entity.sleep.watch) != 0) wake(entity);
  if (entity.kind == game().room) room_changed_ = true;
}

}  // namespace statecast
