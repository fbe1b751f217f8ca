// Blend trees: how much each clip under a motion counts, at given parameters.
#pragma once

#include "animation/animator.h"

namespace statecast {

/// A clip as the blends above it play it.
struct BlendedClip {
  std::uint16_t clip = 0;
  Fixed weight = Fixed::one();
  Fixed speed = Fixed::one();  ///< The product of the blends' speeds.
  Fixed shift;                 ///< Loops from a looping clip's start when its motion is at its own.
  bool backwards = false;
};

/// Divides `whole.weight` among the clips under a motion, and visits those that get any. None of it
/// is lost to rounding, but a direct blend that is not normalised may hand out more or less.
void spread(const Animator& animator, std::uint16_t motion, const BlendedClip& whole,
            Parameters parameters, FunctionRef<void(const BlendedClip&)> visit);

}  // namespace statecast
