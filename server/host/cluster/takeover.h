// Opens a room that this node has claimed: resumes it from where its last owner stopped, and starts
// a recording that no other node will write to.
#pragma once

#include "host/cluster/room_registry.h"
#include "host/rooms/live_instance.h"

namespace statecast::cluster {

/// Runs as a background job. Each room has a subfolder in `folder`. Returns null if the ownership
/// has ended meanwhile. Throws EtcdError, or whatever keeps the room from running.
std::unique_ptr<rooms::RoomInstance> take_over(RoomRegistry::Claim claim,
                                               const std::filesystem::path& folder,
                                               const RoomRegistry& registry,
                                               const rooms::GameVariants& variants,
                                               rooms::RoomServices& services,
                                               std::function<bool()> is_owned);

Simulation simulation_of(const Game& game);

/// The first file that an owner of the room records to.
std::filesystem::path first_file(const std::filesystem::path& folder, const RoomRecord& record);

/// The cluster's folder in `data`, which the first node makes. Throws std::runtime_error if this
/// node cannot see it.
std::filesystem::path shared_folder(const std::filesystem::path& data,
                                    const RoomRegistry& registry);

}  // namespace statecast::cluster
