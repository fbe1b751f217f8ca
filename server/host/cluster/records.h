// What a cluster keeps in etcd, under which keys. docs/cluster.md is the contract. Each value is a
// JSON object, and a reader passes over the fields that it does not know.
#pragma once

#include <set>

#include "host/cluster/etcd.h"
#include "host/rooms/cluster.h"

namespace statecast::cluster {

struct Keys {
  explicit Keys(std::string_view game) : prefix(fmt::format("/statecast/{}/", game)) {}

  std::string folder() const { return prefix + "folder"; }
  std::string node(LeaseId lease) const { return fmt::format("{}nodes/{}", prefix, lease); }
  std::string room(const std::string& name) const { return prefix + "rooms/" + name; }
  std::string owner(const std::string& name) const { return prefix + "owners/" + name; }

  std::string prefix;
};

/// How a node runs its rooms, and so what the next owner of one must be able to do. The numbers are
/// zero in a record that leaves them out.
struct Simulation {
  Ticks tick_rate = 0;
  std::uint32_t version = 0;
  std::set<std::string> extensions;  ///< That a room's game uses, or that a node's program has.

  bool can_resume(const Simulation& room) const {
    return (tick_rate == 0 || room.tick_rate == 0 || tick_rate == room.tick_rate) &&
           version >= room.version && std::ranges::includes(extensions, room.extensions);
  }
};

/// It lasts as long as the node's lease.
struct NodeRecord {
  std::string url;
  std::size_t max_rooms = 0;
  Simulation simulation;
};

/// The point in a recording from which an owner resumed a room.
struct ResumePoint {
  std::string file;  ///< In the room's folder.
  Tick tick;         ///< Whatever the previous owner wrote after this tick is ignored.
};

/// It lasts as long as the room does, whichever node owns the room.
struct RoomRecord {
  rooms::RoomSpec spec;
  Revision revision = 0;  ///< Of the last ownership that ran the room, and so of its files.
  std::optional<ResumePoint> from;  ///< Empty if that owner created the room.
  Simulation simulation;            ///< Of that owner.
};

std::string write(const NodeRecord& node);
/// A new room's revision is left out. Readers take the revision on which its key was created.
std::string write(const RoomRecord& room);
/// The value of an owner's key, which lasts as long as the owner's lease.
std::string write(const rooms::RoomListing& listing);

// These throw Json::exception. The entry must have a value.
NodeRecord read_node(const Entry& entry);
RoomRecord read_room(const Entry& entry);
rooms::RoomListing read_listing(const Entry& entry);

/// The last part of its key.
inline std::string name_of(const Entry& entry) {
  return entry.key.substr(entry.key.rfind('/') + 1);
}

}  // namespace statecast::cluster
