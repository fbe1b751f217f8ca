// The admin's routes that only read a world: its kinds, its navmeshes and its list of entities.
#pragma once

#include "host/admin/api_call.h"
#include "world/world.h"

namespace statecast::admin {

/// Empty, with `call` as it was, unless the call is for one of these routes. Throws ApiError.
std::optional<Json> answer_about_world(const World& world, ApiCall& call);

}  // namespace statecast::admin
