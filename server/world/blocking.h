// The rule that switches both blockers and solid bodies.
#pragma once

#include "runtime/entity_view.h"

namespace statecast {

/// Whether the entity is in a state that `blocks`.
inline bool is_blocking(const EntityView& self) {
  bool blocks = false;
  self.states().each([&](StateId, const State& state) { blocks |= state.blocks; });
  return blocks;
}

}  // namespace statecast
