// The three ways to blend motions that are placed on a plane. docs/protocol.md has the formulas.
#pragma once

#include <array>

#include "animation/animator.h"
#include "core/limits.h"

namespace statecast {

using PlanarWeights = std::array<Fixed32, limits::planar_motions>;

/// A weight for each child at the point (x, y). They are in proportion but do not sum to 1; none is
/// negative and at least one is positive.
PlanarWeights planar_weights(const Motion& blend, Fixed x, Fixed y);

}  // namespace statecast
