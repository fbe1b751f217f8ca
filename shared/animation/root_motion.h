// Root motion: how far the clips that an animator is playing move their entity.
#pragma once

#include "animation/pose.h"

namespace statecast {

/// The move from the tick before `tick` to `tick`, in the entity's own frame. Clips count by their
/// weights in blends and cross-fades, and layers as they do for the root of a pose. `layers` has
/// a state for each of the animator's.
Vec3 root_motion(const Animator& animator, std::span<const LayerState> layers, Tick tick,
                 Parameters parameters);

}  // namespace statecast
