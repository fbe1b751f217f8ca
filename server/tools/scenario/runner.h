// Runs a scenario's world, and tracks each role's entity and recent transitions.
#pragma once

#include <deque>
#include <fstream>
#include <set>

#include "recording/recorder.h"
#include "recording/replayer.h"
#include "tools/scenario/roles.h"
#include "world/message_validator.h"
#include "world/transition_log.h"

namespace statecast::scenario {

/// Thrown when an expectation or an action fails.
struct ScenarioFailure {
  Place place;
  std::string message;
  std::vector<std::size_t> roles;  ///< The roles that the report describes.
  std::set<std::string> topics;    ///< The names of the variables and states that it is about.
};

struct StartingPoint {
  std::uint64_t seed = 1;
  std::filesystem::path recording;  ///< Empty for a new world.
  Tick at;
  bool plays_inputs = true;
};

using TickObserver = std::function<void(const World&)>;

class ScenarioRunner final : public Environment {
 public:
  /// Appends to the commands of the next tick.
  using PendingAction = std::function<void(std::vector<Command>&)>;
  using Invariant = std::function<void()>;

  struct RoleState {
    EntityId id;                         ///< Set once the entity has been created or found.
    const Kind* kind_to_find = nullptr;  ///< Set until an entity of that kind is found.
    InputState input;
  };

  /// All the references must outlive the runner. Throws RecordingError.
  ScenarioRunner(const Content& content, const ScenarioRoles& roles, const Vocabulary& vocabulary,
                 const StartingPoint& origin, TickObserver on_tick, const RecordingSink& sink);

  const World& world() const { return *world_; }
  const ScenarioRoles& roles() const { return roles_; }
  EntityId id_of(std::size_t role) const;
  const Entity* entity_of(std::size_t role) const { return world_->population().find(id_of(role)); }
  RoleState& operator[](std::size_t role) { return role_states_[role]; }
  /// Assigns the role to the first entity of `kind` that has no role, as soon as there is one.
  void find_entity_for(std::size_t role, const Kind& kind) {
    role_states_[role].kind_to_find = &kind;
    assign_found_entities();
  }
  /// Whether the scenario has created or found this entity for a role.
  bool has_role(EntityId id) const;
  /// Whether the world has yet to give this id to an entity.
  bool is_unallocated(EntityId id) const;
  /// Treats an entity as a player even before its Join has run.
  void add_player(EntityId player) { validators_.try_emplace(player, *content_.game); }
  /// The validator of a player's messages. Null for any other entity.
  MessageValidator* validator_of(EntityId player);

  void queue_action(PendingAction action) { pending_actions_.push_back(std::move(action)); }
  /// The invariant is checked after each tick from now on, and may throw ScenarioFailure.
  void add_invariant(Invariant invariant) { invariants_.push_back(std::move(invariant)); }
  /// Throws ScenarioFailure if a behaviour exceeded a limit in the last tick.
  void check_faults() const;
  bool has_pending_actions() const { return !pending_actions_.empty(); }
  void tick();
  /// Runs until no action is pending, the recording has ended, and all invariants were checked.
  void run_to_end();
  void finish();

  std::vector<Word> evaluate(const CompiledExpression& expression) const;
  bool holds(const CompiledExpression& condition) const {
    return condition.evaluate(*this, world_->now()) != 0;
  }
  /// The last few that an entity has taken, oldest first.
  std::vector<TakenTransition> recent_transitions(EntityId id) const;

  Word ask(const PropertyQuery& question, Word subject, Tick tick) const override;
  std::span<const Word> elements(const CollectionSource& source, Word subject) const override;
  Word draw(Word low, Word /*high*/) const override { return low; }

 private:
  void begin_from_recording(const Vocabulary& vocabulary, const StartingPoint& origin,
                            WorldOptions options);
  /// Returns whether the recording had a tick left.
  bool forward_recorded_commands(std::vector<Command>& commands);
  void step(std::span<const Command> commands);
  void observe();
  void assign_found_entities();
  Word ask_of_role(const PropertyQuery& question, EntityId id) const;

  const Content& content_;
  const ScenarioRoles& roles_;
  TickObserver on_tick_;
  std::ifstream file_;
  std::optional<Replayer> recorded_;  ///< Set while the recording has inputs left.
  CommandMapper mapper_;
  std::optional<World> world_;
  std::optional<Recorder> recorder_;

  std::map<std::size_t, RoleState> role_states_;
  std::map<EntityId, MessageValidator> validators_;
  std::vector<PendingAction> pending_actions_;
  std::vector<Invariant> invariants_;
  bool has_checked_invariants_ = false;
  std::map<EntityId, std::deque<TakenTransition>> recent_transitions_;
  std::map<EventId, Word> emitted_;
  std::map<EntityId, Word> destinations_;
};

/// One compiled step of a scenario. It may throw ScenarioFailure.
using ScenarioStep = std::function<void(ScenarioRunner&)>;

}  // namespace statecast::scenario
