// When a room wakes a router, and what becomes of a client whose room is not reading, or has
// stopped.
#include "room/link_router.h"

#include <gtest/gtest.h>

#include "room/live_room.h"
#include "support/games.h"

namespace statecast::test {
namespace {

class Routing : public testing::Test, public Link {
 protected:
  ~Routing() override { inbox->close(shutting_down()); }

  bool send(const MessageView& /*message*/) override {
    ++frames;
    return true;
  }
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
  int frames = 0;
  int wakes = 0;
  std::shared_ptr<RoomInbox> inbox = std::make_shared<RoomInbox>();
  LinkRouter router{30, [this](std::string_view) { return LinkRouter::Admission{inbox}; },
                    [this] { ++wakes; }};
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

TEST_F(Routing, ARouterIsWokenOnceForAllThatIsWaitingAndNotForNothing) {
  const Content crowd = example("crowd", {{"guards", "1"}});
  World world{*crowd.game};
  LiveRoom room{world};
  say_hello();
  inbox->deliver(room);
  for (int round = 1; round <= 2; ++round) {
    for (int tick = 0; tick < 30; ++tick) room.tick();
    EXPECT_EQ(wakes, round - 1);
    inbox->wake_routers();
    inbox->wake_routers();
    frames = 0;
    router.flush();
    inbox->wake_routers();
    EXPECT_GT(frames, 1);
    EXPECT_EQ(wakes, round);
  }
}

TEST(RouterOutbox, WakesItsRouterAtOnceForAFullBatchOrAGoodbye) {
  int wakes = 0;
  RouterOutbox busy{.wake = [&] { ++wakes; }};
  for (std::size_t i = 1; i < RouterOutbox::full_batch; ++i) busy.push({}, {});
  EXPECT_EQ(wakes, 0);
  busy.push({}, {});
  EXPECT_EQ(wakes, 1);

  RouterOutbox quiet{.wake = [&] { ++wakes; }};
  quiet.push({.goodbye = shutting_down()}, {});
  EXPECT_EQ(wakes, 2);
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
