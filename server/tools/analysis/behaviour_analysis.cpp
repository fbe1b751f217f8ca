#include "tools/analysis/behaviour_analysis.h"

namespace statecast::tools {

bool BehaviourAnalysis::leaves(const Transition& transition, StateId state) const {
  return std::ranges::any_of(transition.targets, [&](StateId target) {
    const StateId source = transition.source;
    StateId domain = behaviour[target].parent;
    const bool inward = behaviour.is_below(target, source);
    if (transition.leaves_least() && behaviour.can_outlast(source, domain)) {
      const bool restarts = transition.reach == Transition::Reach::Restart;
      if (behaviour.is_within(state, target)) return restarts;
      // A state in another region stays active, unless the target is a region that restarts.
      const StateId common = behaviour.common_ancestor(domain, state);
      if (behaviour[common].type == State::Type::Parallel && !(restarts && common == domain))
        return false;
      domain = common;
    } else if (!inward ||
               (transition.reach == Transition::Reach::External && source != StateId::Root)) {
      domain = behaviour.common_ancestor(behaviour[source].parent, domain);
    } else {
      domain = source;
    }
    while (domain != StateId::Root && behaviour[domain].type == State::Type::Parallel) {
      domain = behaviour[domain].parent;
    }
    return behaviour.is_below(state, domain);
  });
}

bool BehaviourAnalysis::holds_back(const Transition& holder, const Transition& later,
                                   StateId leaf) const {
  if (!later.yields_to(holder) || holder.unless_active.size() != 1) return false;
  const StateId held = holder.unless_active.front();
  return behaviour.is_within(leaf, held) && leaves(later, held) &&
         std::ranges::none_of(later.targets,
                              [&](StateId id) { return behaviour.is_within(id, held); });
}

std::vector<StateId> BehaviourAnalysis::leaves_of(StateId state) const {
  std::vector<StateId> found;
  for (std::size_t i = index_of(state); i < index_of(behaviour[state].end); ++i) {
    if (behaviour.states[i].is_leaf()) found.push_back(static_cast<StateId>(i));
  }
  return found;
}

}  // namespace statecast::tools
