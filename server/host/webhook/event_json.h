// A game's events for its host, as JSON.
#pragma once

#include "host/rooms/room_spec.h"
#include "net/http/json.h"
#include "statecast/hosting.h"
#include "world/world.h"

namespace statecast::rooms {

Json host_event_json(const HostEvent& event, std::string_view room);

/// The last tick's host events, a line for each. Each has a unique `key`, which stays the same if
/// the tick is replayed, so that the receiver can drop duplicates.
std::string keyed_event_lines(const World& world, const RoomSpec& spec);

}  // namespace statecast::rooms
