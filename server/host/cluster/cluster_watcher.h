// Watches a cluster's keys in etcd from its own thread, to keep a ClusterState up to date.
#pragma once

#include <mutex>
#include <thread>

#include "host/cluster/cluster_state.h"

namespace statecast::cluster {

class ClusterWatcher {
 public:
  /// Reads all keys, or throws EtcdError. `etcd` must outlive it.
  ClusterWatcher(Etcd& etcd, std::string prefix);

  /// Applies what has happened since the last call, and returns whether anything has.
  bool update(ClusterState& state);

 private:
  Revision read_all();
  void watch(Revision after, const std::stop_token& stop);

  Etcd& etcd_;
  std::string prefix_;

  std::mutex mutex_;
  bool starts_over_ = false;
  std::vector<Entry> changes_;
  std::jthread thread_;
};

}  // namespace statecast::cluster
