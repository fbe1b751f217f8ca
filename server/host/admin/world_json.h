// A world's entities as JSON for the workbench. entities.ts describes the shapes.
#pragma once

#include <string_view>

#include "net/http/json.h"
#include "world/world.h"

namespace statecast::admin {

/// `EntityDetails`: everything about one entity, including its hidden variables.
Json entity_json(const World& world, const Entity& entity);

/// `EntityList`: the room's machine, and the matches for `search` that are nearest to `near`.
/// Throws ApiError.
Json entity_list_json(const World& world, std::string_view search, const Vec3& near);

}  // namespace statecast::admin
