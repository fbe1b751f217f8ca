// Finds how each of a model's animations moves its root, for root motion.
#pragma once

#include "content/assets/root_path.h"
#include "content/gltf/file.h"

namespace statecast::gltf {

/// Calls `visit(animation, curve)` for each animation that has a curve for the root. The root is
/// the topmost node that any animation moves along the ground.
void each_root_curve(const File& model,
                     FunctionRef<void(std::size_t, const assets::RootCurve&)> visit);

}  // namespace statecast::gltf
