// Watches a cluster's keys in etcd from its own thread, to keep a ClusterState up to date.
#pragma once

#include <mutex>
#include <thread>

#include "host/cluster/cluster_state.h"

namespace statecast::cluster {

class ClusterWatcher {
 public:
  /// Reads all keys, or throws EtcdError. `etcd` must outlive it. `wake` is called on the
  /// watcher's thread, when there is something to `update`.
  ClusterWatcher(Etcd& etcd, std::string prefix, std::function<void()> wake);

  /// Applies what has happened since the last call, and returns whether anything has.
  bool update(ClusterState& state);

 private:
  Revision read_all();
  void watch(Revision after, const std::stop_token& stop);

  Etcd& etcd_;
  std::string prefix_;
  std::function<void()> wake_;

  std::mutex mutex_;
  std::optional<Revision> starts_over_;  ///< If set, `changes_` begins with all keys of then.
  std::vector<Entry> changes_;
  std::jthread thread_;
};

}  // namespace statecast::cluster
