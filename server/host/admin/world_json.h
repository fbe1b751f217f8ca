// A game's kinds and a world's entities, as JSON for the inspector's page.
#pragma once

#include "host/admin/api_call.h"
#include "world/world.h"

namespace statecast::admin {

/// A kind's statechart and view cones. States are numbered by their places in the list.
Json kind_json(const Kind& kind);

/// A game on flat ground has no triangles.
/// A kind's navmesh or, if `kind` is null, the first that any kind has.
Json navmesh_json(const Game& game, const Kind* kind);

/// Everything about one entity, including its hidden variables.
Json entity_json(const World& world, const Entity& entity);

/// Summaries of the room's machine and of the nearest entities within view of `centre`, or of the
/// origin if that is null.
Json neighbours_json(const World& world, const Entity* centre);

}  // namespace statecast::admin
