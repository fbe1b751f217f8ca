// Runs an entity's animator for one tick.
#pragma once

#include "runtime/behaviour/sleep.h"
#include "runtime/world_interface.h"

namespace statecast {

/// The animator phase, which follows physics. Each layer takes at most one transition.
void animate(EntityRef& self, std::span<LayerState> layers);

/// Adds the animator's root motion to what the activities ask for, in the physics phase.
void add_root_motion(const EntityView& self, std::span<const LayerState> layers,
                     Steering& steering);

void plan_animator_sleep(const EntityRef& self, std::span<const LayerState> layers, Sleep& sleep);

/// Requests that a layer enter `state` on this tick, whatever its transitions say. The layer must
/// have a PlayRequest. `fade` is in ticks and `offset` in loops.
void request_play(EntityRef& self, std::size_t layer, std::uint16_t state, Fixed fade,
                  Fixed offset);

/// An entity's float parameters as they are on its tick, for posing.
struct PresentParameters {
  const EntityView& self;

  Fixed operator()(Slot slot) const;
};

}  // namespace statecast
