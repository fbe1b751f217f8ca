// What becomes of a client whose room is not reading, or has stopped.
#include "room/link_router.h"

#include <gtest/gtest.h>

namespace statecast::test {
namespace {

class Routing : public testing::Test, public Link {
 protected:
  ~Routing() override { inbox->close(shutting_down()); }

  bool send(const MessageView& /*message*/) override { return true; }
  void close(std::span<const std::uint8_t> /*last_message*/, CloseReason reason,
             std::string_view /*text*/) override {
    closed_for = reason;
  }

  void say_hello() {
    flatbuffers::FlatBufferBuilder builder;
    router.connect(*this);
    router.receive(*this, wire::write_hello(builder, wire::protocol_version, {}, {}));
  }

  std::optional<CloseReason> closed_for;
  std::shared_ptr<RoomInbox> inbox = std::make_shared<RoomInbox>();
  LinkRouter router{30, [this](std::string_view) { return LinkRouter::Admission{inbox}; }, [] {}};
};

TEST_F(Routing, WhatWaitsForAStuckRoomIsBoundedAndTheRateIsNotMistakenForTooFast) {
  say_hello();
  const std::vector<std::uint8_t> message(limits::client_message_bytes);
  std::size_t sent = 0;
  for (; !closed_for && sent <= 2 * limits::unread_bytes; sent += message.size()) {
    router.receive(*this, message);
    router.tick();
  }
  EXPECT_EQ(closed_for, CloseReason::TooSlow);
  EXPECT_LE(sent, limits::unread_bytes);
}

TEST_F(Routing, AHelloThatTheRoomNeverReadGetsItsGoodbye) {
  say_hello();
  inbox->close({CloseReason::Moved, ""});
  router.flush();
  EXPECT_EQ(closed_for, CloseReason::Moved);
}

TEST_F(Routing, AHelloThatComesAfterTheRoomHasStoppedGetsItsGoodbye) {
  inbox->close({CloseReason::Moved, ""});
  say_hello();
  EXPECT_EQ(closed_for, CloseReason::Moved);
}

}  // namespace
}  // namespace statecast::test
