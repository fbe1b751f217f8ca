// Declares the analysis passes over one behaviour, and the state that they share.
#pragma once

#include <set>

#include "document/diagnostics.h"
#include "model/event.h"
#include "tools/analysis/conditions.h"

namespace statecast::tools {

struct BehaviourAnalysis {
  const Behaviour& behaviour;
  const EventTable& events;
  std::span<const PayloadField> room_parameters;
  Diagnostics& diagnostics;
  Conditions conditions{behaviour, room_parameters};
  std::set<const Transition*> never_taken;
  std::size_t steps = 0;

  /// Comparing pairs of transitions is quadratic, so work has a budget. False once it is used up.
  bool spend(std::size_t cost) { return (steps += cost) <= limits::analysis_steps; }

  /// Whether taking `transition` exits or restarts `state`, which is active.
  bool leaves(const Transition& transition, StateId state) const;
  /// Whether `later` is never taken in `leaf` while the condition of `holder` is true.
  bool holds_back(const Transition& holder, const Transition& later, StateId leaf) const;
  /// The leaves among a state and its descendants.
  std::vector<StateId> leaves_of(StateId state) const;
};

// Run the passes in this order: each uses what the earlier passes have found.
void find_losing_transitions(BehaviourAnalysis& analysis);
void find_unreachable_and_dead_ends(BehaviourAnalysis& analysis);
void find_flicker(BehaviourAnalysis& analysis);

}  // namespace statecast::tools
