#include "runtime/behaviour/domain.h"

#include "runtime/behaviour/entry_set.h"

namespace statecast {

StateId deepest_domain(const Behaviour& behaviour, const Word* record,
                       const Transition& transition) {
  StateId above = StateId::None;  // The deepest state with every target below it.
  for (const StateId target : transition.targets) {
    each_effective_target(behaviour, record, target, [&](StateId id) {
      const StateId parent = behaviour[id].parent;
      above = above == StateId::None ? parent : behaviour.common_ancestor(above, parent);
    });
  }

  const StateId source = transition.source;
  if (transition.leaves_least() && behaviour.can_outlast(source, above)) return above;
  const bool inward = behaviour.is_within(above, source);
  if (source == StateId::Root || (inward && transition.reach == Transition::Reach::Inside))
    return source;
  return behaviour.common_ancestor(behaviour[source].parent, above);
}

}  // namespace statecast
