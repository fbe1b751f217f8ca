#include "host/cluster/ledger.h"

namespace statecast::cluster {
namespace {

/// etcd takes 128 operations in a transaction, unless it is told otherwise.
constexpr std::size_t rooms_per_transaction = 100;

}  // namespace

std::string Ledger::agree_on_folder(const std::string& proposed) const {
  const std::string key = keys_.folder();
  return *etcd_.commit(Transaction{}.if_created(key, 0).put(key, proposed).get(key))
              .entries.at(0)
              .value;
}

std::optional<Ledger::Claim> Ledger::claim(const std::string& room, LeaseId lease,
                                           const rooms::Charter* founding) const {
  const std::string owner_key = keys_.owner(room);
  const std::string room_key = keys_.room(room);
  Transaction claim;
  claim.if_created(owner_key, 0).put(owner_key, write(rooms::Listing{}), lease);
  founding != nullptr ? claim.if_created(room_key, 0).put(room_key, write(RoomRecord{*founding}))
                      : claim.if_exists(room_key);
  // What counts is whose it is now: an earlier try may have succeeded unheard.
  const std::vector<Entry> found = etcd_.commit(claim.get(owner_key).get(room_key)).entries;
  if (found.size() != 2 || found[0].lease != lease) return std::nullopt;
  return Claim{{room, lease, found[0].created}, read_room(found[1])};
}

bool Ledger::note_resumption(const Ownership& ownership, const RoomRecord& record) const {
  return etcd_.commit(while_it_stands(ownership).put(keys_.room(ownership.room), write(record)))
      .succeeded;
}

void Ledger::advertise(std::span<const std::pair<Ownership, rooms::Listing>> rooms) const {
  while (!rooms.empty()) {
    const std::size_t count = std::min(rooms.size(), rooms_per_transaction);
    Transaction all;
    for (const auto& [ownership, listing] : rooms.first(count)) {
      all.nest(while_it_stands(ownership).put(keys_.owner(ownership.room), write(listing),
                                              ownership.lease));
    }
    etcd_.commit(all);
    rooms = rooms.subspan(count);
  }
}

void Ledger::end(const Ownership& ownership) const {
  etcd_.commit(while_it_stands(ownership)
                   .erase(keys_.room(ownership.room))
                   .erase(keys_.owner(ownership.room)));
}

Transaction Ledger::while_it_stands(const Ownership& ownership) const {
  return Transaction{}.if_created(keys_.owner(ownership.room), ownership.revision);
}

}  // namespace statecast::cluster
