// A running game. It has no socket, clock, thread, file or log: commands go in, changes come out.
// docs/architecture.md gives the phases of a tick and the rules that let entities sleep.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/behaviour/interpreter.h"
#include "runtime/navigation/level_state.h"
#include "world/changes.h"
#include "world/commands.h"
#include "world/exchange.h"
#include "world/index_set.h"
#include "world/lag_history.h"
#include "world/mailboxes.h"
#include "world/population.h"
#include "world/separation.h"
#include "world/snapshot.h"
#include "world/timer_wheel.h"

namespace statecast {

struct WorldOptions {
  std::uint64_t seed = 1;
  /// Runs every entity on every tick. The results are the same; that is the scheduler's test.
  bool wake_everyone = false;
  /// One entity of this kind at the origin, in place of what the game spawns.
  std::optional<KindId> only;
  /// `Changes::decisions` explains these entities' every decision, even if no transition is taken.
  std::vector<EntityId> traced;
  /// Selects more entities, for `Changes::decisions`, `dispatches` and `plays`. It may be empty.
  std::function<bool(EntityId)> is_explained;
};

class World final : private WorldInterface {
 public:
  /// Spawns the game's entities and runs tick 0. The game must outlive the world.
  explicit World(const Game& game, WorldOptions options = {});
  /// Resumes a world from a snapshot. The snapshot's tick has no changes.
  World(const Game& game, const Snapshot& snapshot, WorldOptions options);

  /// Call it after restoring a snapshot from an earlier simulation version. Otherwise running rates
  /// would stay wrong for as long as their states are active.
  void correct_rates();

  /// Runs the next tick.
  const Changes& step(std::span<const Command> commands = {});

  /// The changes of the last tick.
  const Changes& changes() const { return changes_; }
  /// Empties the last tick's changes, as in a world that was restored on that tick.
  void forget_changes() { changes_ = {.tick = now(), .hash = hash()}; }
  Tick now() const { return changes_.tick; }
  Hash hash() const { return changes_.hash; }
  const Game& game() const { return *game_; }
  const WorldOptions& options() const { return options_; }
  /// A hash of the entities as they are now. Unlike a tick's hash, it does not cover their history.
  Hash digest() const { return sum_of_digests_; }
  const Seats& seats() const { return seats_; }
  const Population& population() const { return population_; }
  /// The id that a Join or a Spawn will give on the next tick, if it comes after these commands.
  EntityId upcoming(std::span<const Command> commands) const;
  Tick spawn_tick(const Entity& entity) const;
  const LevelState& level() const { return level_; }
  /// The number of path searches that are scheduled for later ticks.
  Word searches_booked() const { return level_.backlog(now()); }
  /// The entities whose blockers opened or closed as the last tick ended.
  std::vector<EntityId> switched_blockers() const;
  /// The nearest solid bodies to a player, which its client needs to predict it. By rising id.
  void solids_near(const Entity& player, std::vector<SolidBody>& solids) const;
  std::span<const PendingEvent> pending_events(const Entity& entity) const {
    return mailboxes_.pending_events(entity);
  }
  /// An entity as its own conditions see it. The view is valid until the next step.
  EntityView inspect(const Entity& entity) const {
    return {*this,
            game(),
            population_.kind_of(entity),
            entity.actor,
            population_.record(entity).data(),
            now(),
            population_.collections(entity).data()};
  }
  /// What the entity's senses will find on the next tick, and why. It changes no result.
  std::vector<SenseReport> explain_senses(const Entity& entity) const;
  /// The kind that a Join gives. Null if it gives no player.
  const Kind* kind_of_player(const Join& join) const;

  std::span<const LagHistory::Sample> lag_samples(const Entity& entity) const {
    return lag_history_.samples(entity.id());
  }
  /// A past sample of an entity, as the logic of the tick after `tick` or `sample` would see it.
  /// Its lists and maps are as they are now.
  EntityView inspect(const Entity& entity, const LagHistory::Sample& sample, Tick tick = {}) const {
    return {*this,
            game(),
            population_.kind_of(entity),
            sample.actor,
            sample.record.data(),
            std::max(tick, sample.tick) + 1,
            population_.collections(entity).data()};
  }

  bool is_traced(EntityId id) const { return std::ranges::count(options_.traced, id) > 0; }
  /// Sets `WorldOptions::is_explained`. It changes no result.
  void explain_choices(std::function<bool(EntityId)> which) {
    options_.is_explained = std::move(which);
  }

 private:
  friend class WorldCopy;
  class Senses;

  struct SolidKinds {
    explicit SolidKinds(const Game& game);

    KindSet solid;
    KindSet blocked;  ///< The kinds that solid bodies stop.
    Fixed longest_sleeping_reach;
  };

  struct PendingSpawn {
    KindId kind;
    Body body;
    EntityId owner;
    std::size_t values;  ///< How many of `spawn_values_` are its own.
  };

  // world.cpp: the phases of a tick.
  void wake_due_entities();
  void run_phases();
  void run_awake_entities();
  void run_logic(Entity& entity);
  /// Runs the animator phase, and then decides how long the entity may sleep.
  void finish_tick(Entity& entity);
  /// Returns what the animator waits for.
  Sleep run_animator(Entity& entity, EntityRef& self);
  void plan_sleep(Entity& entity, const EntityRef& self, Reads late, Sleep sleep);
  void remove_entities();
  void update_digest(Entity& entity);
  void set_field_sum(Entity& entity, Hash sum) {
    sum_of_digests_ -= entity.digest();
    entity.field_sum = sum;
    sum_of_digests_ += entity.digest();
    touched_.insert(entity.index());
  }
  void rehash();
  /// Marks an entity for hashing, when it has changed other than by running.
  void touch(const Entity& entity) { stale_digests_.insert(entity.index()); }

  void wake(const Entity& entity) { awake_.insert(entity.index()); }
  void wake_by(Entity& entity, Tick tick);

  [[gnu::always_inline]] EntityRef self_of(Entity& entity) {
    return {*this,
            game(),
            population_.kind_of(entity),
            entity.actor,
            population_.record(entity).data(),
            now(),
            population_.collections(entity).data()};
  }

  bool is_explained(EntityId id) const {
    return options_.is_explained && options_.is_explained(id);
  }

  // writes.cpp
  /// Sets variables before the logic phase, and wakes the entity if it is waiting on them.
  void write(Entity& entity, std::span<const VariableValue> values);
  void write(Entity& entity, const Variable& variable, std::span<const Word> words) {
    write(entity, std::array{VariableValue{&variable, words}});
  }
  /// For a variable that is not `is_plain`. Returns what was written.
  Reads write_indirectly(Entity& entity, const VariableValue& value);

  // physics.cpp
  void run_physics();
  void wake_near_solids();
  void move_solids();
  void move(Entity& entity);
  /// Adds the solid bodies that an entity may touch to `obstacles_`.
  void meet_solids(const EntityView& self, Fixed reach, const Steering& steering);
  /// Visits, in no stated order, those that may be within `reach` of its feet as `tick` begins.
  void each_solid_near(const EntityView& self, Fixed reach, Tick tick,
                       FunctionRef<void(const SolidBody&)> visit) const;
  void note_step(const Entity& entity);
  /// Tells the level which boxes stop sight and rays, at the end of a tick.
  void list_solid_boxes();

  // restore.cpp
  void restore_entity(const SavedEntity& saved);
  void begin_tick_as(const Reload& reload);
  /// Drops every cache, so that the next phases depend on logical state alone.
  void drop_caches();

  // senses.cpp
  void run_senses();
  Sighting sighting_of(const Entity& entity, Tick tick) const {
    const Segment& segment = entity.actor.body.segment;
    return {entity.id(),
            segment.position_before(tick),
            segment.yaw_before(tick),
            entity.noticeable,
            segment.velocity,
            &population_.kind_of(entity).shape()};
  }

  // lag_history.cpp: lag compensation.
  /// The tick that an entity's player was looking at. Empty if there is no lag.
  std::optional<Tick> tick_seen_by(const EntityView& self) const;
  std::optional<EntityView> find_as_seen(const EntityView& by, EntityId id) const override;
  void within(const EntityView& by, const KindSet& kinds, const Vec3& centre, Fixed radius,
              Rewind rewind, VisitSighting visit) const override;

  // blockers.cpp
  /// At the end of a tick, opens and closes blockers to match their entities' states.
  void switch_blockers();
  void follow_blocker(EntityId id);

  // commands.cpp
  void apply(const Join& join);
  void apply(const Leave& leave);
  void apply(const Presence& presence);
  void apply(const Input& input);
  void apply(const Order& order);
  void apply(const Identify& identify);
  void apply(const Reload& /*reload*/) {}  // `step` takes it before anything else.
  void tell_room(std::string_view name, EntityId player, const Payload& payload = {});
  void clear_edges();

  // spawning.cpp
  void populate();
  Entity* create(KindId kind);
  /// `joining` has the parameters of a player.
  EntityId place(const Placement& placement, Word number, const Event* joining = nullptr);
  /// Moves a point that was drawn at random to the nearest place to stand.
  Vec3 nearest_to_stand(KindId kind, const Vec3& point) const;
  Vec3 point_anywhere(const Placement& placement, Word number, Random& random) const;
  void create_pending_spawns();
  void spawn(const EntityRef& by, const SpawnRequest& request) override;
  void remove(EntityId id, Ticks delay) override;

  // event_delivery.cpp
  void send(const EntityView& from, EntityId to, const Event& event, Fixed delay,
            Word tag) override;
  void cancel(const EntityView& from, Word tag) override;
  std::optional<Event> receive(const EntityView& self) override;
  void deliver(PendingEvent pending);
  void enqueue(Entity& holder, const PendingEvent& pending);
  /// Delivers an event on this tick. Call it before the logic phase.
  void deliver_now(Entity& receiver, const Event& event);
  /// Delivers the sender's delayed events for other entities that are due by `tick`.
  void forward_due_events(Entity& sender, Tick tick);
  Tick next_event_tick(const Entity& entity) const;

  // exchange.cpp
  void begin_exchange(const EntityView& self) override;
  void change_in_exchange(EntityRef& by, const Variable& variable,
                          const CompiledExpression& code) override;
  void abort_exchange(const CompiledExpression& cause) override;
  bool end_exchange(EntityRef& self) override;
  /// Adds why the exchange failed to the account of the transitions that ran it.
  void explain_exchange(const EntityView& self);
  void wake_after_exchange(const EntityView& by, Entity& changed);
  /// Runs the entities of `to_run_` whose slots come before `index`.
  void run_changed_sleepers(EntityIndex index);
  /// Has the later phases take the entities that exchanges changed, in the places that they would
  /// have had among the first `awake` of `running_`, which were not spawned on this tick.
  void add_changed_entities(std::size_t awake);

  // change_log.cpp
  std::optional<EntityView> find(EntityId id) const override;
  Word ask(EntityId id, const PropertyQuery& query, Tick tick) const override;
  LevelState& level() override { return level_; }
  void entered(const EntityView& self, StateId state) override;
  void fired(const EntityView& self, const Variable& trigger) override;
  void emitted(const EntityView& self, const Event& event, Audience to) override;
  void emitted_to(const EntityView& self, const Event& event, EntityId player) override;
  void edited(const EntityView& self, const Variable& collection, const Splice& splice) override;
  void travel(const EntityRef& by, EntityId player, const TravelRequest& request) override;
  void note_last_save(const Entity& entity);
  void looped_too_long(const EntityView& self) override;
  void teleporting(const EntityView& self) override;
  bool deciding(const EntityView& self, const Event* event,
                std::span<const Transition* const> transitions) override;
  void decided(const EntityView& self) override;
  void playing(const EntityView& self, std::size_t layer, std::uint16_t state,
               const AnimatorTransition* by) override;
  void stalled(const EntityView& self, std::span<const Transition* const> taken) override;
  /// The machine has met one of the limits.
  void fault(const EntityView& self, std::string message);

  const Game* game_;
  std::shared_ptr<const Game> reloaded_game_;  ///< Owns `game_` after a reload.
  WorldOptions options_;
  Seats seats_;
  Population population_;
  Mailboxes mailboxes_;
  LevelState level_;
  LagHistory lag_history_{*game_};
  Changes changes_;
  Hash sum_of_digests_ = 0;

  Interpreter interpreter_;
  Separation separation_;
  SolidKinds solid_kinds_{*game_};
  /// By kind. None ever falls, so each is at least the longest step of the last tick.
  std::vector<Fixed> longest_steps_ = std::vector<Fixed>(game_->kinds.size());
  std::vector<std::pair<KindId, Sense>> senses_;
  Tick senses_poll_until_;  ///< Up to this tick, they skip no entity.
  TimerWheel timers_;
  IndexSet awake_;
  IndexSet stale_digests_;
  IndexSet touched_;
  IndexSet room_watchers_;
  bool room_changed_ = false;
  IndexSet blocker_watchers_;  ///< Entities that tried to move since a blocker last switched.
  Word spawned_ = 0;           ///< How many live entities actions have spawned.

  // These last for one tick.
  std::vector<EntityIndex> running_;
  std::vector<EntityIndex> separating_;  ///< Running entities that may use `keep_apart`.
  IndexSet disturbed_;                   ///< Of the sense that is running.
  IndexSet unmoved_;    ///< In a game with solid bodies: running entities that have yet to step.
  IndexSet sleepless_;  ///< Entities that solid bodies keep awake.
  std::vector<EntityIndex> moving_solids_;
  std::vector<Obstacle> obstacles_;  ///< Near the entity that is being moved.
  std::vector<LayerState> layers_;   ///< Of the entity that is being animated.
  std::vector<std::pair<EntityIndex, StateId>> forced_;
  std::vector<std::vector<bool>> changed_states_;  ///< By kind, on the tick of a reload.
  std::vector<PendingSpawn> pending_spawns_;
  /// Each with how many of `spawn_words_` are its value.
  std::vector<std::pair<const Variable*, std::size_t>> spawn_values_;
  std::vector<Word> spawn_words_;
  Exchange exchange_;
  std::vector<EntityIndex> to_run_;  ///< Sleepers that an exchange has changed, by falling index.
  std::vector<EntityIndex> changed_late_;  ///< Entities that one has changed after their turn.
  /// Of the logic phase. An entity that an exchange changes is still to run if its slot is later.
  enum class Round : std::uint8_t { Room, Awake, Spawned } round_ = Round::Room;
  std::size_t spawns_this_tick_ = 0;
  IndexSet leaving_;
  std::vector<EntityId>
      with_button_edges_;  ///< Players with a button that was just pressed or released.
};

}  // namespace statecast
