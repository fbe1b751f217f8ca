// Updates the parameters that an animator sets by itself: bound ("follows") and damped parameters.
#pragma once

#include "runtime/animator/animate.h"

namespace statecast {

/// On an entity's first tick a damped parameter starts at its goal.
void update_parameters(EntityRef& self, bool is_first_tick);
/// `self` must have seen the writes of the animator phase, which may come after a binding reads.
void plan_parameter_sleep(const EntityRef& self, Sleep& sleep);

bool is_any_parameter_damping(const EntityView& self);

/// An entity's float parameters as they will be once damping has finished.
struct SettledParameters {
  const EntityView& self;

  Fixed operator()(Slot slot) const;
};

}  // namespace statecast
