// One step of a statechart: leave states, run the transitions' actions, enter states. This is
// "microstep" and its helpers from Appendix D of the W3C SCXML Recommendation.
#pragma once

#include "runtime/behaviour/entry_set.h"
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
  static void stop(EntityRef& self);
  /// After a reload. Starts the activities and rates of the active states that are `changed`, by
  /// id, and enters what active states lack: an initial child, or a region.
  void repair_after_reload(EntityRef& self, const std::vector<bool>& changed);
  /// Takes transitions whose domains do not overlap.
  void take(EntityRef& self, std::span<const SelectedTransition> selected);
  /// The same for one transition.
  void take(EntityRef& self, const SelectedTransition& chosen);

  /// The states with something to update that have been entered since this was last cleared.
  std::vector<StateId>& started() { return started_; }

 private:
  EntrySetBuilder entry_builder(const EntityView& self) {
    return {self.behaviour(), self.words(), entering_};
  }
  /// Enters the states of `entering_`, and empties it.
  void enter_states(EntityRef& self);
  void enter_state(EntityRef& self, StateId id, const EntrySet& set);

  std::vector<StateId> domains_;
  EntrySet entering_;
  std::vector<StateId> started_;
};

/// Evaluates the active states' rates again, for a record in which an earlier simulation version
/// rounded them. A rate that is random, or whose inputs have changed since entry, is left alone.
void correct_rates(EntityRef& self);

/// Cuts a state's activity short, or ends it as it reported.
void end_activity(EntityRef& self, const State& state, Status status);

}  // namespace statecast
