// Reads the bodies of an admin's requests about a world. A bad one throws ApiError, MachineError or
// ArgumentError.
#pragma once

#include "host/admin/api_call.h"
#include "host/admin/breakpoints.h"
#include "room/replication/replicator.h"

namespace statecast::admin {

Word integer_at(const Json& body, const std::string& key, Word low, Word high);
/// The entity must exist.
const Entity& entity_at(const Json& body, const World& world);
/// The kind must exist.
const Kind& kind_named(const std::string& name, const Game& game);

Order read_force(const ApiCall& call, const World& world, const Entity& entity);
Order read_set(const ApiCall& call, const World& world, const Entity& entity);
Order read_send(const ApiCall& call, const World& world);
Breakpoint read_breakpoint(const ApiCall& call, const World& world);
Viewpoint read_viewpoint(const ApiCall& call);

/// By `Breakpoint::On`.
inline constexpr std::array<std::string_view, 4> breakpoint_types{"state", "transition", "event",
                                                                  "condition"};

}  // namespace statecast::admin
