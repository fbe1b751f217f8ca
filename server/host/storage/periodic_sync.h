// Syncs the files that have been written, once a second, on a thread of its own.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "recording/disk.h"

namespace statecast::rooms {

/// All the files are written back together. That costs a third of the CPU time of syncing each in
/// turn, since the file system then commits its journal once. Any thread may use it.
class PeriodicSync {
 public:
  /// Called on the syncing thread.
  using OnFailure = std::function<void(const DiskError&)>;

  PeriodicSync();

  /// Includes the file in the next round, unless it has been closed by then.
  void add(const std::shared_ptr<const File>& file, OnFailure on_failure);

 private:
  void sync_all();

  std::mutex mutex_;
  std::map<std::weak_ptr<const File>, OnFailure, std::owner_less<>> written_;
  std::jthread thread_;
};

}  // namespace statecast::rooms
