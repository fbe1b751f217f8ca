// The path that an entity is following, for the workbench.
#pragma once

#include "runtime/entity_view.h"

namespace statecast {

/// The corners that are still ahead. Empty on flat ground.
std::vector<Vec3> planned_path(const EntityView& self);

}  // namespace statecast
