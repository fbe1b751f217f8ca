#include "compiler/transition_plans.h"

#include "runtime/behaviour/domain.h"
#include "runtime/behaviour/entry_set.h"

namespace statecast {
namespace {

/// A plan may list every state that can be active at once. With more of those, plans could take
/// memory in proportion to the square of a file's size.
constexpr Slot most_planned_states = 128;

std::optional<TransitionPlan> plan_of(const Behaviour& behaviour, const Transition& transition) {
  if (transition.targets.empty() || !transition.weights.empty()) return std::nullopt;
  const Word* record = behaviour.initial.data();
  TransitionPlan plan{deepest_domain(behaviour, record, transition)};
  // The source is active, so the domain is never above their common ancestor.
  const StateId highest_domain =
      nearest_domain(behaviour, behaviour.common_ancestor(transition.source, plan.deepest_domain));
  EntrySetBuilder builder{behaviour, record, plan.entry};
  builder.add_targets(transition.targets, highest_domain);
  if (builder.has_met_history()) return std::nullopt;
  std::ranges::sort(plan.entry.states);
  return plan;
}

}  // namespace

void plan_transitions(Behaviour& behaviour) {
  if (behaviour.header_count > most_planned_states) return;
  for (State& state : behaviour.states) {
    for (Transition& transition : state.transitions)
      transition.plan = plan_of(behaviour, transition);
  }
}

}  // namespace statecast
