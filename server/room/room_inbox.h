// What a room's clients have sent, from when routers receive it until the room's thread takes it.
#pragma once

#include <unordered_set>
#include <vector>

#include "room/room.h"
#include "room/routed_link.h"

namespace statecast {

class RoomInbox {
 public:
  /// For each route: one Hello, then any number of Messages, and then one End.
  enum class Type : std::uint8_t { Hello, Message, End };

  /// For routers. Returns the room's last goodbye instead, if the room has stopped.
  const Goodbye* push(Type type, std::shared_ptr<RoutedLink> route,
                      std::span<const std::uint8_t> bytes);

  // The rest is for the room's thread.

  /// Gives the room all that is waiting, and passes on what the room throws.
  void deliver(Room& room);
  /// Has the routers send what the room has queued. Waking them for its first frame instead would
  /// mean waking them again for the rest.
  void wake_routers();
  /// Ends every link that the room has not closed, and each link that arrives later.
  void close(Goodbye goodbye);
  /// How many Hellos it has delivered.
  std::size_t hellos() const { return hellos_; }

 private:
  struct Header {
    Type type;
    std::shared_ptr<RoutedLink> route;
  };

  /// Updates `routes_`, and returns whether the room still knows the route.
  bool track(const Header& header, std::size_t bytes);

  MessageQueue<Header> queue_;
  std::optional<Goodbye> goodbye_;  ///< Set before the queue closes.
  std::unordered_set<std::shared_ptr<RoutedLink>> routes_;
  /// Of every router that it has heard from.
  std::vector<std::shared_ptr<RouterOutbox>> outboxes_;
  std::size_t hellos_ = 0;
};

}  // namespace statecast
