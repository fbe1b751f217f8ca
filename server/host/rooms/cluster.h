// What a process's rooms need to know of the other nodes, if there are any.
#pragma once

#include "host/rooms/rooms.h"

namespace statecast::rooms {

/// A room as others see it.
struct Listing {
  std::string name;
  std::size_t players = 0;  ///< With those who are on their way, or may come back.
  std::size_t max_players = 0;
  NamedArguments parameters;
  std::string node;  ///< Its URL, or empty if the room is here.

  bool operator==(const Listing&) const = default;
};

/// Of a room that is open or opening.
inline Listing listing_of(const Tenant& tenant, const Rooms& rooms) {
  const Game& game = tenant.venue ? tenant.venue->world().game() : *rooms.variants().base()->game;
  return {tenant.charter.name, rooms.seats_taken(tenant),
          static_cast<std::size_t>(game.settings.max_players), tenant.parameters};
}

/// The defaults are those of a process that is alone.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Starts to open a new room here.
  virtual Tenant& open(Charter charter) = 0;

  /// Call it before each tick.
  virtual void update() {}
  /// Whether no other node can have taken this one's rooms.
  virtual bool may_serve() const { return true; }
  /// Gives this node's rooms to the others, for good.
  virtual void leave() {}

  /// Of a room that is not here: nothing if there is no such room, and otherwise its node's URL,
  /// which is empty while the room moves.
  virtual std::optional<std::string> node_of(const std::string& /*room*/) const {
    return std::nullopt;
  }
  /// The URL of the node that should get the next room, or empty if that is this one.
  virtual std::string lightest_node() const { return ""; }
  virtual std::vector<std::string> nodes() const { return {}; }
  virtual void each_other_room(FunctionRef<void(const Listing&)> /*visit*/) const {}
};

class Alone final : public Cluster {
 public:
  using Opening = std::function<std::unique_ptr<Venue>(const Charter&, const Variants&)>;

  Alone(Rooms& rooms, Opening opening) : rooms_(rooms), opening_(std::move(opening)) {}

  Tenant& open(Charter charter) override {
    return rooms_.open(charter, std::bind_front(opening_, charter));
  }

 private:
  Rooms& rooms_;
  Opening opening_;
};

}  // namespace statecast::rooms
