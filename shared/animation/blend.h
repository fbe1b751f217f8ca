// Blend trees: computes the weight of each clip under a motion. Cross-fade weights are in pose.h.
#pragma once

#include "animation/animator.h"

namespace statecast {

/// A clip, with the weight, speed and offset that the blends above it give it.
struct BlendedClip {
  std::uint16_t clip = 0;
  Fixed weight = Fixed::one();
  Fixed speed = Fixed::one();  ///< The product of the blends' speeds.
  Fixed shift;  ///< The cycle offset of a looping clip, in loops.
  bool backwards = false;
};

/// Divides `whole.weight` among the clips under a motion, and visits each clip with any weight. No
/// weight is lost to rounding, but an unnormalised direct blend may give out more or less.
void spread(const Animator& animator, std::uint16_t motion, const BlendedClip& whole,
            Parameters parameters, FunctionRef<void(const BlendedClip&)> visit);

}  // namespace statecast
