// Opens a room that this node has claimed: resumes it from where its last owner stopped, and starts
// a recording that no other node will write to.
#pragma once

#include "host/cluster/room_registry.h"
#include "host/rooms/live_instance.h"

namespace statecast::cluster {

struct Takeover {
  /// The cluster's folder, in which each room has one of its own.
  std::filesystem::path folder;
  const RoomRegistry& registry;
  rooms::RoomServices& services;
  /// The options for a room's world, given its spec.
  std::function<WorldOptions(const rooms::RoomSpec&)> world_options;

  /// An job. Null if the ownership has ended meanwhile. Throws EtcdError, or whatever keeps the
  /// room from running.
  std::unique_ptr<rooms::RoomInstance> open(RoomRegistry::Claim claim,
                                            const rooms::GameVariants& variants) const;
};

/// The cluster's folder in `data`, which the first node makes. Throws std::runtime_error if this
/// node cannot see it.
std::filesystem::path shared_folder(const std::filesystem::path& data,
                                    const RoomRegistry& registry);

}  // namespace statecast::cluster
