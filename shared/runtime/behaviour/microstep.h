// One step of a statechart: leave states, run the transitions' actions, enter states. This is
// "microstep" and its helpers from Appendix D of the W3C SCXML Recommendation.
#pragma once

#include "runtime/entity_ref.h"

namespace statecast {

/// A transition that is about to be taken, and the state below which it exits everything.
struct SelectedTransition {
  const Transition* transition = nullptr;
  StateId domain = StateId::None;
};

/// Holds no state between calls but its buffers, so one serves a whole world.
class Microstep {
 public:
  /// Enters a new entity's initial states.
  void start(EntityRef& self);
  /// Leaves every state.
  void stop(EntityRef& self);
  /// After a reload. Starts the activities and rates of the active states that are `changed`, by
  /// id, and enters what active states lack: an initial child, or a region.
  void repair_after_reload(EntityRef& self, const std::vector<bool>& changed);
  /// Takes transitions whose domains do not overlap.
  void take(EntityRef& self, std::span<const SelectedTransition> selected);

  /// The states with something to update that have been entered since this was last cleared.
  std::vector<StateId>& started() { return started_; }

 private:
  void exit_states(EntityRef& self, std::span<const SelectedTransition> selected);
  void plan_entry(const EntityView& self, std::span<const StateId> targets, StateId domain);
  void add_with_descendants(const EntityView& self, StateId id);
  void add_ancestors(const EntityView& self, StateId id, StateId below);
  void add_missing_regions(const EntityView& self, StateId parallel);
  void enter_states(EntityRef& self);
  void enter_state(EntityRef& self, StateId id);

  std::vector<StateId> leaving_;
  std::vector<StateId> entering_;
  std::vector<StateId> by_default_;  ///< Compound states and histories that use their `initial`.
  std::vector<StateId> started_;
};

/// Evaluates the active states' rates again, for a record in which an earlier simulation version
/// rounded them. A rate that is random, or whose inputs have changed since entry, is left alone.
void correct_rates(EntityRef& self);

/// Cuts a state's activity short, or ends it as it reported.
void end_activity(EntityRef& self, const State& state, Status status);

}  // namespace statecast
