// What a process's rooms need to know of the other nodes, if there are any.
#pragma once

#include "host/rooms/rooms.h"

namespace statecast::rooms {

/// A room as matchmaking and the room list see it.
struct RoomListing {
  std::string name;
  std::size_t players = 0;  ///< Including players who hold a ticket, or may resume.
  std::size_t max_players = 0;
  NamedArguments parameters;
  std::string node;  ///< The URL of its node, or empty if the room is here.

  bool operator==(const RoomListing&) const = default;
};

/// Of a room that is open or opening.
inline RoomListing listing_of(const RoomSlot& slot, const Rooms& rooms) {
  const auto usual = static_cast<std::size_t>(rooms.variants().base()->game->settings.max_players);
  return {slot.spec.name, rooms.seats_taken(slot),
          slot.runner ? slot.runner->status().max_players : usual, slot.parameters};
}

/// The defaults are for a process that is not in a cluster.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Starts to open a new room here.
  virtual RoomSlot& open(RoomSpec spec) = 0;

  /// Call it after each update of the rooms.
  virtual void update() {}
  /// Whether it is certain that no other node has taken this node's rooms.
  virtual bool may_serve() const { return true; }
  /// Why this node cannot take players, with a remedy if one is known. Empty if it can.
  virtual std::string problem() const { return ""; }
  /// Starts to close every room, for good. In a cluster they go to the other nodes.
  virtual void leave() = 0;
  /// Gives up what this node still holds, once its rooms have closed.
  virtual void finish_leaving() {}

  /// The URL of the node that has a room which is not here. It is "" while the room moves, and
  /// nullopt if there is no such room.
  virtual std::optional<std::string> node_of(const std::string& /*room*/) const {
    return std::nullopt;
  }
  /// The URL of the node that should get the next room, or empty for this node.
  virtual std::string lightest_node() const { return ""; }
  virtual std::vector<std::string> nodes() const { return {}; }
  virtual void each_other_room(FunctionRef<void(const RoomListing&)> /*visit*/) const {}
};

/// Its rooms end when it stops.
class SingleNode final : public Cluster {
 public:
  using Opening =
      std::function<std::unique_ptr<RoomInstance>(const RoomSpec&, const GameVariants&)>;

  SingleNode(Rooms& rooms, Opening opening) : rooms_(rooms), opening_(std::move(opening)) {}

  RoomSlot& open(RoomSpec spec) override {
    return rooms_.open(spec, std::bind_front(opening_, spec));
  }
  void leave() override { rooms_.close_all(StopReason::Shutdown); }

 private:
  Rooms& rooms_;
  Opening opening_;
};

}  // namespace statecast::rooms
