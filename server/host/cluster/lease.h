// Keeps a node's membership lease alive in etcd, on its own thread, and replaces an expired lease.
#pragma once

#include <mutex>
#include <thread>

#include "host/cluster/records.h"

namespace statecast::cluster {

class Lease {
 public:
  /// Joins, or throws EtcdError. `etcd` must outlive it.
  Lease(Etcd& etcd, Keys keys, NodeRecord node, std::chrono::seconds time);

  /// 0 between finding that a lease has expired and getting the next.
  LeaseId id() const;
  /// For how much longer that lease is sure to be alive. It is never more than etcd would say.
  std::chrono::nanoseconds time_left(LeaseId lease) const;

  /// After the first heartbeat, the lease is renewed only while heartbeats continue. So a node
  /// whose main thread hangs loses its rooms, though its other threads run.
  void heartbeat();

  /// Stops trusting the lease, because etcd has dropped its keys. Its thread then gets another.
  void abandon(LeaseId lease);
  /// The revision on which this node's key was created under the lease.
  Revision joined_on(LeaseId lease) const;
  /// Ends the lease, and with it this node's ownership of its rooms. Throws EtcdError.
  void revoke();

 private:
  bool is_hung() const;
  void join();
  void renew();
  /// Returns how long to wait before the next call.
  std::chrono::nanoseconds keep_alive();

  Etcd& etcd_;
  Keys keys_;
  NodeRecord node_;
  std::chrono::seconds time_;
  std::string failure_;  ///< Of the last try.

  mutable std::mutex mutex_;
  LeaseId id_ = 0;
  Revision joined_on_ = 0;
  std::chrono::nanoseconds deadline_{};
  std::optional<std::chrono::nanoseconds> last_heartbeat_;
  std::jthread thread_;
};

}  // namespace statecast::cluster
