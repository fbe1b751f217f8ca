// Blend trees: computes the weight of each clip under a motion. Cross-fade weights are in pose.h.
#pragma once

#include <array>

#include "animation/animator.h"
#include "core/limits.h"

namespace statecast {

/// A clip, with the weight, speed and offset that the blends above it give it.
struct BlendedClip {
  std::uint16_t clip = 0;
  Fixed weight = Fixed::one();
  Fixed speed = Fixed::one();  ///< The product of the blends' speeds.
  Fixed shift;                 ///< The cycle offset of a looping clip, in loops.
  bool backwards = false;
};

/// Divides `whole.weight` among the clips under a motion, and visits each clip with any weight. No
/// weight is lost to rounding, but an unnormalised direct blend may give out more or less.
void blend_clips(const Animator& animator, std::uint16_t motion, const BlendedClip& whole,
                 Parameters parameters, FunctionRef<void(const BlendedClip&)> visit);

/// The ticks that one loop of a motion takes. A clip with no length counts as `pose_length`, and so
/// does a motion in which no clip has any weight.
Fixed blended_length(const Animator& animator, std::uint16_t motion, Parameters parameters,
                     Fixed pose_length);

using PlanarWeights = std::array<Fixed32, limits::planar_motions>;

/// The children's weights in a 2D blend at (x, y); docs/protocol.md has the formulas. They are in
/// proportion but do not sum to 1. None is negative, and at least one is positive.
PlanarWeights planar_weights(const Motion& blend, Fixed x, Fixed y);

}  // namespace statecast
