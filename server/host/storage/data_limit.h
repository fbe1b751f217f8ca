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

struct DataLimit {
  std::uint64_t bytes = UINT64_MAX;
  std::filesystem::path spared;                ///< A recording that the server's own flags name.
  std::function<ClusterRecordings()> cluster;  ///< Empty outside a cluster.
};

/// Deletes recordings until the folder fits, and returns its size then. Only files that are named
/// as the server names them are deleted. What `limit.cluster` throws is passed on.
std::uint64_t prune_recordings(const DataFolder& data, const DataLimit& limit);

/// Does that every second or so, until it is destroyed.
std::jthread start_pruning(DataFolder data, DataLimit limit);

}  // namespace statecast::rooms
