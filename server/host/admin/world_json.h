// Entities as they are on a world's present tick, as JSON for the inspector's page.
#pragma once

#include "host/admin/api_call.h"
#include "host/admin/history.h"

namespace statecast::admin {

/// Everything about one entity, including its hidden variables.
Json entity_json(const World& world, const Entity& entity, std::span<const HistoryEntry> history);

/// Summaries of the room's machine and of the nearest entities within view of `centre`, or of the
/// origin if that is null.
Json neighbours_json(const World& world, const Entity* centre);

}  // namespace statecast::admin
