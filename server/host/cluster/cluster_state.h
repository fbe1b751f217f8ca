// A node's copy of what etcd holds, from which it works out which node should take which room. The
// copy may be stale, so RoomRegistry's transactions have the last word.
#pragma once

#include "host/cluster/records.h"

namespace statecast::cluster {

class ClusterState {
 public:
  struct Owner {
    LeaseId lease = 0;
    rooms::RoomListing listing;
    Revision since = 0;
  };

  explicit ClusterState(Keys keys) : keys_(std::move(keys)) {}

  /// Forgets everything, to be given all keys as they were on `revision`.
  void clear(Revision revision) {
    *this = ClusterState{keys_};
    revision_ = revision;
  }
  /// A value that cannot be read is logged, and counts as deleted.
  void apply(const Entry& entry);

  /// It has seen every change up to this.
  Revision revision() const { return revision_; }
  const std::map<LeaseId, NodeRecord>& nodes() const { return nodes_; }
  const std::map<std::string, RoomRecord>& rooms() const { return rooms_; }
  const std::map<std::string, Owner>& owners() const { return owners_; }

  /// The node with the fewest rooms and players, among the nodes that are not full.
  std::optional<LeaseId> lightest() const { return lightest(loads(), {}); }
  /// The node's share of the ownerless rooms. Nodes with the same state agree on the shares.
  /// A room waits until there is a node that can resume it.
  std::vector<std::string> orphans_for(LeaseId node) const;

  /// Why such a node must not join, with the remedy. Empty if it may.
  std::string obstacle_to_joining(const Simulation& node) const;

 private:
  struct Load {
    std::size_t rooms = 0;
    std::size_t players = 0;
  };
  using Loads = std::map<LeaseId, Load>;

  Loads loads() const;
  std::optional<LeaseId> lightest(const Loads& loads, const Simulation& room) const;

  Keys keys_;
  Revision revision_ = 0;
  std::map<LeaseId, NodeRecord> nodes_;
  std::map<std::string, RoomRecord> rooms_;
  std::map<std::string, Owner> owners_;
};

}  // namespace statecast::cluster
