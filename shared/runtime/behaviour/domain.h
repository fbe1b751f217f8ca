// A transition's domain: the state below which it exits everything.
#pragma once

#include "runtime/entity_view.h"

namespace statecast {

/// The deepest that the domain of a transition with targets can be, whichever states are active.
/// `record` is an entity's, and says what its histories remember.
StateId deepest_domain(const Behaviour& behaviour, const Word* record,
                       const Transition& transition);

/// The nearest state from `id` up that can be a domain, since the regions of a parallel state come
/// and go together.
inline StateId nearest_domain(const Behaviour& behaviour, StateId id) {
  while (id != StateId::Root && behaviour[id].type == State::Type::Parallel)
    id = behaviour[id].parent;
  return id;
}

/// Of an active state's transition. None if it changes no state.
inline StateId domain_of(const EntityView& self, const Transition& transition) {
  if (transition.targets.empty()) return StateId::None;
  const Behaviour& behaviour = self.behaviour();
  StateId domain = transition.plan ? transition.plan->deepest_domain
                                   : deepest_domain(behaviour, self.words(), transition);
  while (!self.states().is_active(domain)) domain = behaviour[domain].parent;
  return nearest_domain(behaviour, domain);
}

}  // namespace statecast
