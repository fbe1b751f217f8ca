#include "host/cluster/room_registry.h"

namespace statecast::cluster {
namespace {

/// etcd takes 128 operations in a transaction, unless it is told otherwise.
constexpr std::size_t rooms_per_transaction = 100;

/// Commits a transaction for each room, in as few requests as it can.
template <typename Room>
void commit_for_each(Etcd& etcd, std::span<const Room> rooms, const auto& transaction_of) {
  while (!rooms.empty()) {
    const std::size_t count = std::min(rooms.size(), rooms_per_transaction);
    Transaction all;
    for (const Room& room : rooms.first(count)) all.nest(transaction_of(room));
    etcd.commit(all);
    rooms = rooms.subspan(count);
  }
}

}  // namespace

std::string RoomRegistry::agree_on_folder(const std::string& proposed) const {
  const std::string key = keys_.folder();
  return *etcd_.commit(Transaction{}.if_created(key, 0).put(key, proposed).get(key))
              .entries.at(0)
              .value;
}

std::optional<RoomRegistry::Claim> RoomRegistry::claim(const std::string& room, LeaseId lease,
                                                       const RoomRecord* new_room) const {
  const std::string owner_key = keys_.owner(room);
  const std::string room_key = keys_.room(room);
  Transaction claim;
  claim.if_created(owner_key, 0).put(owner_key, write(rooms::RoomListing{}), lease);
  new_room != nullptr ? claim.if_created(room_key, 0).put(room_key, write(*new_room))
                      : claim.if_exists(room_key);
  // Look at who owns it now, since an earlier try may have succeeded and lost its answer.
  const std::vector<Entry> found = etcd_.commit(claim.get(owner_key).get(room_key)).entries;
  if (found.size() != 2 || found[0].lease != lease) return std::nullopt;
  return Claim{{room, lease, found[0].created}, read_room(found[1])};
}

bool RoomRegistry::note_resumption(const Ownership& ownership, const RoomRecord& record) const {
  return etcd_.commit(if_still_owned(ownership).put(keys_.room(ownership.room), write(record)))
      .succeeded;
}

void RoomRegistry::advertise(
    std::span<const std::pair<Ownership, rooms::RoomListing>> rooms) const {
  commit_for_each(etcd_, rooms, [this](const auto& room) {
    const auto& [ownership, listing] = room;
    return if_still_owned(ownership).put(keys_.owner(ownership.room), write(listing),
                                         ownership.lease);
  });
}

void RoomRegistry::end(const Ownership& ownership) const {
  etcd_.commit(if_still_owned(ownership)
                   .erase(keys_.room(ownership.room))
                   .erase(keys_.owner(ownership.room)));
}

void RoomRegistry::release(std::span<const Ownership> rooms) const {
  commit_for_each(etcd_, rooms, [this](const Ownership& ownership) {
    return if_still_owned(ownership).erase(keys_.owner(ownership.room));
  });
}

std::vector<RoomRecord> RoomRegistry::rooms() const {
  std::vector<RoomRecord> records;
  for (const Entry& entry : etcd_.list(keys_.room("")).entries) records.push_back(read_room(entry));
  return records;
}

// No key is ever created on revision 1. A full etcd refuses a put even in a branch that is not
// taken.
void RoomRegistry::probe(LeaseId lease) const {
  etcd_.commit(Transaction{}.if_created(keys_.node(lease), 1).put(keys_.node(lease), ""));
}

void RoomRegistry::withdraw(LeaseId lease) const {
  etcd_.commit(Transaction{}.erase(keys_.node(lease)));
}

Transaction RoomRegistry::if_still_owned(const Ownership& ownership) const {
  return Transaction{}.if_created(keys_.owner(ownership.room), ownership.revision);
}

}  // namespace statecast::cluster
