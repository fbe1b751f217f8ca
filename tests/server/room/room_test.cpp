// How a room treats its clients, the unruly ones too.
#include <gmock/gmock.h>

#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using client::Reason;

class RoomTest : public testing::Test {
 protected:
  explicit RoomTest(const std::vector<Override>& overrides = {})
      : ground(example("keep", overrides)) {}

  /// Runs a while, and expects that one has been sent away and the bystander has not.
  void expect_goodbye(Player& player, Reason reason, const std::string& words, Ticks ticks = 10) {
    ground.run(ticks);
    player.stalled = false;
    ground.run(10);
    ASSERT_NE(player.session.closure(), nullptr);
    EXPECT_EQ(player.session.closure()->reason, reason);
    EXPECT_THAT(player.session.closure()->message, testing::HasSubstr(words));
    EXPECT_EQ(bystander.session.closure(), nullptr);
    EXPECT_GE(bystander.session.complete_tick(), ground.now() - 7);
    EXPECT_EQ(ground.room().players(), 1);
  }

  Player& connect_mute() {
    Player& player = ground.connect();
    player.muted = true;
    return player;
  }

  std::ptrdiff_t inputs_applied() const {
    return std::ranges::count_if(ground.commands(),
                                 [](const Command& c) { return std::holds_alternative<Input>(c); });
  }

  RoomSimulator ground;
  Player& bystander = ground.connect();
  flatbuffers::FlatBufferBuilder builder;
};

TEST_F(RoomTest, AnotherProtocolVersionIsToldBoth) {
  Player& player = connect_mute();
  RoomSimulator::forge(player, wire::write_hello(builder, 99));
  expect_goodbye(player, Reason::VersionMismatch, "protocol 99, and the server 2");
}

TEST_F(RoomTest, GarbageEndsThatConnectionAndItsPlayer) {
  Player& player = ground.connect();
  ground.run(3);
  RoomSimulator::forge(player, std::vector<std::uint8_t>(40, 0xfe));
  expect_goodbye(player, Reason::Malformed, "not a ClientMessage");
  EXPECT_THAT(bystander.take_log(player.id()), testing::EndsWith("leave@4"));
}

TEST_F(RoomTest, InputBeforeHelloIsRefused) {
  Player& player = connect_mute();
  RoomSimulator::forge(player, wire::write_input(builder, 1, {}, {}));
  expect_goodbye(player, Reason::Malformed, "must be a Hello");
}

TEST_F(RoomTest, ASecondHelloIsRefused) {
  Player& player = ground.connect();
  RoomSimulator::forge(player, wire::write_hello(builder));
  expect_goodbye(player, Reason::Malformed, "no later one");
}

TEST_F(RoomTest, AFloodIsCutOff) {
  Player& player = ground.connect();
  ground.run();
  for (std::uint32_t i = 1; i < 2000; ++i)
    RoomSimulator::forge(player, wire::write_input(builder, i, {}, {}));
  expect_goodbye(player, Reason::TooFast, "64 messages a tick");
}

TEST_F(RoomTest, AClientThatNeverSaysHelloIsDropped) {
  expect_goodbye(connect_mute(), Reason::Silent, "no Hello within 5 seconds", 5 * 30);
}

TEST_F(RoomTest, AClientThatFallsSilentIsDropped) {
  Player& player = ground.connect();
  ground.run();
  player.muted = true;
  ground.run(14 * 30);
  EXPECT_EQ(player.session.closure(), nullptr);
  expect_goodbye(player, Reason::Silent, "no message for 15 seconds", 30);
}

TEST_F(RoomTest, ATapShorterThanATickCounts) {
  ground.run(5);
  bystander.muted = true;
  constexpr std::uint32_t jump = 2;
  RoomSimulator::forge(bystander,
                       wire::write_input(builder, 100, {}, {.held = jump, .pressed = jump}));
  RoomSimulator::forge(bystander, wire::write_input(builder, 101, {}, {.released = jump}));
  ground.run(10);
  EXPECT_THAT(bystander.take_log(bystander.id()), testing::HasSubstr("Jump@6"));
}

TEST_F(RoomTest, StaleAndUnchangedInputsNeverReachTheWorld) {
  ground.run(5);
  bystander.muted = true;
  RoomSimulator::forge(bystander, wire::write_input(builder, 100, {}, {.axes = {5000}}));
  ground.run();
  RoomSimulator::forge(bystander, wire::write_input(builder, 101, {}, {.axes = {5000}}));
  RoomSimulator::forge(bystander, wire::write_input(builder, 50, {}, {.axes = {-5000}}));
  ground.run(5);
  EXPECT_EQ(inputs_applied(), 1);
}

TEST_F(RoomTest, ShuttingDownSaysGoodbye) {
  ground.run(3);
  ground.endpoint().shut_down();
  ground.run();
  ASSERT_NE(bystander.session.closure(), nullptr);
  EXPECT_EQ(bystander.session.closure()->reason, Reason::Shutdown);
}

struct SmallRoomTest : RoomTest {
  SmallRoomTest() : RoomTest({{"max_players", "1"}}) {}
};

TEST_F(SmallRoomTest, OneTooManyIsToldThatItIsFull) {
  expect_goodbye(ground.connect(), Reason::Full, "max_players is 1");
}

TEST(Room, AClientThatStopsReadingIsDroppedOnceItsQueueIsFull) {
  // Each tick emits 800 events of 12 bytes.
  std::string emits = "[";
  for (int i = 0; i < 800; ++i) emits += "{ emit: noise },";
  RoomSimulator ground{
      game_of({{"game.yaml", "{ game: loud, kinds: { p: p.yaml }, players: { kind: p } }"},
               {"p.yaml", "{ behaviour: p, update: " + emits + "] }"}})};
  Player& player = ground.connect();
  player.stalled = true;
  ground.run(100);
  EXPECT_EQ(ground.room().players(), 1);
  ground.run(20);
  EXPECT_EQ(ground.room().players(), 0);
  player.stalled = false;
  ground.run();
  ASSERT_NE(player.session.closure(), nullptr);
  EXPECT_EQ(player.session.closure()->reason, Reason::TooSlow);
}

TEST(Room, HearsOfEveryJoinAndLeaveHoweverManyComeAtOnce) {
  RoomSimulator ground{
      game_of({{"game.yaml",
                "{ game: g, settings: { view_radius: 0 }, room: r.yaml, kinds: { p: "
                "p.yaml }, players: { kind: p, at: anywhere } }"},
               {"p.yaml", "behaviour: p"},
               {"r.yaml", R"(
behaviour: r
variables: { players: { type: int, visible_to: all } }
transitions:
  - { event: player_joined, run: { set: { players: players + 1 } } }
  - { event: player_left, run: { set: { players: players - 1 } } })"}})};
  const client::Session& host = ground.connect().session;
  std::vector<Player*> crowd(300);
  for (Player*& player : crowd) player = &ground.connect();
  const auto count = [&] {
    return host.sample(room_entity.number, host.time())->get_int("players");
  };
  ground.run(3);
  EXPECT_EQ(count(), 301);
  for (Player* player : crowd) ground.hang_up(*player);
  ground.run(3);
  EXPECT_EQ(count(), 1);
}

TEST(Room, WhatWaitsForAFrameIsSentBeforeTheLastGoodbye) {
  RoomSimulator ground{
      game_of(alone("\nstates: { A: { transitions: { to: B, after: 5 ticks } }, B: }"),
              {{"send_interval", "30"}})};
  Player& watcher = ground.connect();
  ground.run(6);
  ground.endpoint().shut_down();
  ground.run();
  EXPECT_EQ(watcher.take_log({1}), "enter@1 B@5");
}

TEST(Room, AGameWithoutPlayersCanBeWatchedFromTheOrigin) {
  RoomSimulator ground{
      game_of(alone("\nstates: { A: { transitions: { to: B, after: 3 ticks } }, B: }"))};
  Player& watcher = ground.connect();
  ground.run(5);
  EXPECT_FALSE(watcher.id());
  EXPECT_EQ(watcher.take_log({1}), "enter@1 B@3");
}

}  // namespace
}  // namespace statecast::test
