// One behaviour while it is being analysed, and the passes over it.
#pragma once

#include <set>

#include "document/diagnostics.h"
#include "model/event.h"
#include "tools/analysis/conditions.h"

namespace statecast::tools {

struct BehaviourAnalysis {
  const Behaviour& behaviour;
  const EventTable& events;
  Diagnostics& diagnostics;
  Conditions conditions{behaviour};
  std::set<const Transition*> never_taken;
  std::size_t steps = 0;

  /// Comparing transitions in pairs is quadratic, so it is rationed. False once nothing is left.
  bool spend(std::size_t cost) { return (steps += cost) <= limits::analysis_steps; }

  /// Whether taking `transition` makes `state`, which is active, inactive or starts it again.
  bool leaves(const Transition& transition, StateId state) const;
  /// Whether `later` is never taken in `leaf` while the condition of `holder` is true.
  bool holds_back(const Transition& holder, const Transition& later, StateId leaf) const;
  /// The leaves among a state and its descendants.
  std::vector<StateId> leaves_of(StateId state) const;
};

// In this order: each uses what those before it have found.
void find_losing_transitions(BehaviourAnalysis& analysis);
void find_unreachable_and_dead_ends(BehaviourAnalysis& analysis);
void find_flicker(BehaviourAnalysis& analysis);

}  // namespace statecast::tools
