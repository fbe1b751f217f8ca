// One room behind the real link router, for tests that feed it as a transport does.
#pragma once

#include "room/link_router.h"

namespace statecast::test {

/// The room takes each message at once, and its answer is sent at once.
class RoomEndpoint final : public Endpoint {
 public:
  /// Uses a ticket up. Empty if it is unknown, used or too old.
  using RedeemTicket = std::function<std::optional<Identity>(std::string_view ticket)>;

  explicit RoomEndpoint(Room& room)
      : room_(room),
        router_(room.world().game().settings.tick_rate,
                std::bind_front(&RoomEndpoint::redeem, this), [] {}) {}
  ~RoomEndpoint() override { inbox_->close(shutting_down()); }

  /// Until this is called, anyone may join.
  void require_tickets(RedeemTicket redeem) { redeem_ = std::move(redeem); }

  void connect(Link& link) override { router_.connect(link); }
  void receive(Link& link, std::span<const std::uint8_t> message) override {
    router_.receive(link, message);
    exchange();
  }
  void reject(Link& link, CloseReason reason, std::string_view text) override {
    router_.reject(link, reason, text);
    exchange();
  }
  void disconnect(Link& link, DisconnectCause cause) override {
    router_.disconnect(link, cause);
    exchange();
  }
  void tick() override {
    router_.tick();
    exchange();
    room_.tick();
    exchange();
  }
  void shut_down() override {
    room_.close_links(shutting_down());
    router_.shut_down();
  }

 private:
  std::variant<LinkRouter::Admission, Goodbye> redeem(std::string_view ticket) {
    std::optional<Identity> identity = redeem_ ? redeem_(ticket) : Identity{};
    if (!identity) return no_ticket();
    return LinkRouter::Admission{inbox_, std::move(*identity)};
  }

  void exchange() {
    inbox_->deliver(room_);
    while (router_.flush()) inbox_->deliver(room_);
  }

  Room& room_;
  RedeemTicket redeem_;
  std::shared_ptr<RoomInbox> inbox_ = std::make_shared<RoomInbox>();
  LinkRouter router_;
};

}  // namespace statecast::test
