// Entities as they are on a world's present tick, as JSON for the inspector's page.
#pragma once

#include "host/admin/api_call.h"
#include "host/admin/history.h"

namespace statecast::admin {

/// All that there is to know of one entity, its secrets too.
Json entity_json(const World& world, const Entity& entity, std::span<const HistoryEntry> history);

/// The room's machine, and then a little about each entity that a player would see from where
/// `centre` is, or from the origin. Of too many, it keeps the nearest.
Json neighbours_json(const World& world, const Entity* centre);

}  // namespace statecast::admin
