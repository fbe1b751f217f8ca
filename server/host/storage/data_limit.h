// Keeps the data folder under `--data-limit`, by deleting the oldest recordings that no open room
// needs.
#pragma once

#include <functional>
#include <thread>
#include "host/storage/data_folder.h"

namespace statecast::rooms {

/// What a cluster's open rooms need.
struct ClusterRecordings {
  std::filesystem::path folder;  ///< It has a subfolder for each room.
  /// For each open room, the first file of its owner's recording, and the file that the owner
  /// resumed from, if any.
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> open;
};

/// Deletes recordings until the folder fits, and returns its size then. Only files that a server
/// has named are deleted. `cluster` may be empty, and what it throws is passed on.
std::uint64_t prune_recordings(const DataFolder& data, std::uint64_t limit,
                               const std::function<ClusterRecordings()>& cluster);

/// Does that every second or so, until it is destroyed.
std::jthread start_pruning(DataFolder data, std::uint64_t limit, std::function<ClusterRecordings()> cluster = {});

}  // namespace statecast::rooms
