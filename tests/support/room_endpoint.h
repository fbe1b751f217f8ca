// One room behind the real link router, for tests that feed it as a transport does.
#pragma once

#include "room/link_router.h"

namespace statecast::test {

class RoomEndpoint final : public LinkRouter, private RoomHandle {
 public:
  /// Uses a ticket up. Empty if it is unknown, used or too old.
  using RedeemTicket = std::function<std::optional<Identity>(std::string_view ticket)>;

  explicit RoomEndpoint(Room& room)
      : LinkRouter(room.world().game().settings.tick_rate), room_(room) {}

  /// Until this is called, anyone may join.
  void require_tickets(RedeemTicket redeem) { redeem_ = std::move(redeem); }

  void tick() override {
    room_.tick();
    end_tick();
  }
  void shut_down() override {
    room_.close_links(shutting_down());
    close_links(nullptr, shutting_down());
  }

 private:
  std::variant<Admission, Goodbye> redeem(std::string_view ticket) override {
    std::optional<Identity> identity = redeem_ ? redeem_(ticket) : Identity{};
    if (!identity) return no_ticket();
    return Admission{this, std::move(*identity)};
  }
  void with_room(FunctionRef<void(Room&)> call) override { call(room_); }

  Room& room_;
  RedeemTicket redeem_;
};

}  // namespace statecast::test
