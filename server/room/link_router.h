// The endpoint of one thread's links. It reads each link's Hello, and from then on carries messages
// between the link and the room that its ticket names. It never waits for a room.
#pragma once

#include <unordered_map>

#include "room/room_inbox.h"

namespace statecast {

class LinkRouter final : public Endpoint {
 public:
  struct Admission {
    std::shared_ptr<RoomInbox> room;
    Identity identity;
  };
  /// Uses the ticket up. Gives the open room that it is for, or why the client is turned away.
  using Redeem = std::function<std::variant<Admission, Goodbye>(std::string_view ticket)>;

  /// Rooms call `wake` from their threads, when there is something to `flush`.
  LinkRouter(Ticks tick_rate, Redeem redeem, std::function<void()> wake);
  ~LinkRouter() override;

  void connect(Link& link) override;
  void receive(Link& link, std::span<const std::uint8_t> message) override;
  void reject(Link& link, CloseReason reason, std::string_view text) override;
  void disconnect(Link& link, DisconnectCause cause) override;
  /// Notes which links are ready for more, and closes those that have sent no Hello in time.
  void tick() override;
  bool flush() override;
  void shut_down() override;

 private:
  void read_hello(RoutedLink& route, std::span<const std::uint8_t> message);
  void pass_to_room(RoutedLink& route, RoomInbox::Type type, std::span<const std::uint8_t> message);
  void close(RoutedLink& route, const Goodbye& goodbye);
  /// Forgets the route, which may destroy it, and tells its room.
  void end(RoutedLink& route, std::variant<DisconnectCause, Goodbye> ending);

  Ticks tick_rate_;
  Redeem redeem_;
  std::shared_ptr<RouterOutbox> outbox_ = std::make_shared<RouterOutbox>();
  Ticks ticks_ = 0;
  std::unordered_map<Link*, std::shared_ptr<RoutedLink>> routes_;
};

}  // namespace statecast
