// Who owns which room: the transactions that decide it.
#pragma once

#include "host/cluster/records.h"

namespace statecast::cluster {

/// One node's hold on one room. No two have the same revision, and a later one has a higher.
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
  /// Takes a room that has no owner; or, given a spec, founds one that does not exist. Empty if
  /// it is another's, or there is none to take.
  std::optional<Claim> claim(const std::string& room, LeaseId lease,
                             const rooms::RoomSpec* new_room) const;

  // These change nothing unless the ownership still stands.
  /// Returns whether it does.
  bool note_resumption(const Ownership& ownership, const RoomRecord& record) const;
  void advertise(std::span<const std::pair<Ownership, rooms::RoomListing>> rooms) const;
  void end(const Ownership& ownership) const;

 private:
  Transaction if_still_owned(const Ownership& ownership) const;

  Etcd& etcd_;
  Keys keys_;
};

}  // namespace statecast::cluster
