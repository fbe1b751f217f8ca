// Finds the room that a client asks for, on whichever node, and opens it if there is none.
#pragma once

#include "host/rooms/cluster.h"
#include "net/auth/room_request.h"

namespace statecast::rooms {

class Matchmaker {
 public:
  /// Both must outlive it.
  Matchmaker(Rooms& rooms, Cluster& cluster) : rooms_(rooms), cluster_(cluster) {}

  /// As a JoinHandler's `find_room`.
  std::optional<access::RoomLocation> find(access::RoomRequest& request);
  /// From now on, sends every request to another node, or refuses it.
  void close() { is_closed_ = true; }
  bool is_closed() const { return is_closed_; }
  /// The open rooms of all nodes, including unlisted rooms, sorted by name.
  std::vector<RoomListing> list() const;

 private:
  NamedArguments chosen_by(const access::RoomRequest& request) const;
  NamedArguments parameters_of(const access::RoomRequest& request) const;
  void check_signed_parameters(const access::RoomRequest& request,
                               const NamedArguments& actual) const;
  /// Otherwise a client could skip the game's rules for getting to a level, by naming a room.
  void check_level(const access::RoomRequest& request, const NamedArguments& actual) const;
  std::optional<access::RoomLocation> find_seat(access::RoomRequest& request);
  std::optional<access::RoomLocation> find_named(const access::RoomRequest& request);
  std::optional<access::RoomLocation> enter(RoomSlot& slot, const access::RoomRequest& request);
  /// Opens a room called `name` here, or returns the node that should open it instead.
  std::optional<access::RoomLocation> open(const access::RoomRequest& request,
                                           const std::string& name);

  Rooms& rooms_;
  Cluster& cluster_;
  bool is_closed_ = false;
};

}  // namespace statecast::rooms
