// Writes the passes of the players that leave a room by travelling.
#pragma once

#include "host/storage/data_folder.h"
#include "net/auth/token.h"
#include "room/live_room.h"

namespace statecast::rooms {

/// Throws ArgumentError if there can be no such journey.
LiveRoom::Pass issue_pass(const access::Secret& key, const Game& game, const RoomClient& client,
                          bool is_stored);

/// For the nodes of a cluster that has no secret. The first node makes it. Throws DiskError.
access::Secret shared_travel_key(const DataFolder& data);

}  // namespace statecast::rooms
