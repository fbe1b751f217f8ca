// Finds the room that a client wishes for, on whichever node, and opens one if there is none.
#pragma once

#include "access/wish.h"
#include "rooms/cluster.h"

namespace statecast::rooms {

class Matchmaker {
 public:
  /// Both must outlive it.
  Matchmaker(Rooms& rooms, Cluster& cluster) : rooms_(rooms), cluster_(cluster) {}

  /// As a Door's `find_room`.
  std::optional<access::Whereabouts> find(access::Wish& wish);
  /// The open rooms of all nodes, by name. The unlisted are among them.
  std::vector<Listing> list() const;

 private:
  NamedArguments parameters_of(const access::Wish& wish) const;
  void check_signed_parameters(const access::Wish& wish, const Game& game) const;
  std::optional<access::Whereabouts> find_seat(access::Wish& wish);
  std::optional<access::Whereabouts> find_named(const access::Wish& wish);
  std::optional<access::Whereabouts> enter(Tenant& tenant, const access::Wish& wish);
  /// Gives the node that should open it instead, or opens it here. `name` is the room's to be.
  std::optional<access::Whereabouts> open(const access::Wish& wish, const std::string& name);

  Rooms& rooms_;
  Cluster& cluster_;
};

}  // namespace statecast::rooms
