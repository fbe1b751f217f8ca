// The etcd transactions that decide which node owns which room.
#pragma once

#include "host/cluster/records.h"

namespace statecast::cluster {

/// One node's ownership of one room. A later ownership always has a higher revision.
struct Ownership {
  std::string room;
  LeaseId lease = 0;
  Revision revision = 0;  ///< On which the owner's key was created.
};

/// Every call blocks, may come from any thread, throws EtcdError, and can be tried again.
class RoomRegistry {
 public:
  /// `etcd` must outlive it.
  RoomRegistry(Etcd& etcd, Keys keys) : etcd_(etcd), keys_(std::move(keys)) {}

  /// The name of the cluster's folder: `proposed`, unless it has one already.
  std::string agree_on_folder(const std::string& proposed) const;

  struct Claim {
    Ownership ownership;
    RoomRecord record;
  };
  /// Takes a room that has no owner or, given `new_room`, creates a room that does not exist. Empty
  /// if another node owns the room, or there is no room to take.
  std::optional<Claim> claim(const std::string& room, LeaseId lease,
                             const RoomRecord* new_room) const;
  /// The open rooms of all nodes.
  std::vector<RoomRecord> rooms() const;
  /// Changes nothing, but is refused if a change would be, as when etcd is full.
  void probe(LeaseId lease) const;
  /// Takes the node out of the list, so that it is given no more rooms.
  void withdraw(LeaseId lease) const;

  // These change nothing unless the ownership still stands.
  /// Returns whether the ownership stands.
  bool note_resumption(const Ownership& ownership, const RoomRecord& record) const;
  void advertise(std::span<const std::pair<Ownership, rooms::RoomListing>> rooms) const;
  void end(const Ownership& ownership) const;
  /// Leaves the rooms for other nodes.
  void release(std::span<const Ownership> rooms) const;

 private:
  Transaction if_still_owned(const Ownership& ownership) const;

  Etcd& etcd_;
  Keys keys_;
};

}  // namespace statecast::cluster
