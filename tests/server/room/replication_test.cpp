// What clients see. The simulator compares every sample with the server's state on every tick.
#include <gmock/gmock.h>

#include "model/bot.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

/// Works a session's controls at random.
void play(Player& player, Bot& bot, std::span<const Control> controls) {
  const InputState& input = bot.next(controls);
  const auto axis = [&](std::size_t i) { return input.axes.at(i) / double{InputState::full_axis}; };
  for (const Control& control : controls) {
    if (control.type == Control::Type::Button) {
      player.session.set_button(control.name, (input.held >> control.index & 1) != 0);
    } else {
      player.session.set_stick(control.name, axis(control.index), axis(control.index + 1));
    }
  }
}

/// A player joins every 70 ticks, each on a worse link than the last, and the first hangs up.
void play_with_late_joiners(RoomSimulator& ground, Ticks ticks) {
  std::vector<std::pair<Player*, Bot>> players;
  while (ground.now() < ticks) {
    if (const Ticks count = std::ssize(players); ground.now() == count * 70 && count < 4) {
      players.emplace_back(&ground.connect({.delay = count, .jitter = 2 * count}),
                           Bot{static_cast<std::uint64_t>(count), 30});
    }
    if (ground.now() == ticks - 50) ground.hang_up(*players.front().first);
    for (auto& [player, bot] : players) play(*player, bot, ground.world().game().controls);
    ground.run();
  }
  for (const auto& [player, bot] : players) EXPECT_EQ(player->session.closure(), nullptr);
}

/// One player who stands at the origin, and one entity with the given behaviour.
Content beside_a_player(const std::string& yaml, const std::vector<Override>& overrides = {}) {
  Files files = alone(yaml);
  files["game.yaml"] = R"(
game: test
kinds: { it: it.yaml, player: player.yaml }
players: { kind: player }
spawn: { kind: it })";
  files["player.yaml"] = "behaviour: player";
  return game_of(files, overrides);
}

constexpr EntityId it{1};

TEST(Replication, ClientsOfTheKeepSampleWhatTheServerHas) {
  RoomSimulator ground{example("keep", {{"view_radius", "30"}, {"guard.sight", "30"}})};
  play_with_late_joiners(ground, 700);
  EXPECT_GT(ground.samples_checked(), 8000);
}

TEST(Replication, ClientsOfACrowdSampleWhatTheServerHasAtASlowSendRate) {
  RoomSimulator ground{
      example("crowd", {{"guards", "30"}, {"view_radius", "15"}, {"send_interval", "3"}})};
  play_with_late_joiners(ground, 400);
  EXPECT_GT(ground.samples_checked(), 4000);
}

TEST(Replication, AStateOfOneTickArrivesOnceWithItsOwnTick) {
  RoomSimulator ground{beside_a_player(R"(
variables: { flinch: { type: trigger, visible_to: all } }
states:
  Calm: { transitions: { to: Flinch, after: 10 ticks } }
  Flinch: { enter: [{ trigger: flinch }, { emit: ouch }], transitions: { to: Passing, after: 1 tick } }
  Passing: { transitions: { to: Done } }
  Done:)",
                                       {{"send_interval", "3"}})};
  Player& near = ground.connect();
  Player& far = ground.connect({.delay = 2, .jitter = 3});
  ground.run(30);
  const std::string story = "Flinch@10 !flinch@10 !ouch@10 Passing@11 Done@11";
  EXPECT_EQ(near.take_log(it), "enter@1 " + story);
  EXPECT_THAT(far.take_log(it), testing::MatchesRegex("enter@[3-6] " + story));
}

TEST(Replication, EveryTypeOfVisibleVariableArrivesAndNoOtherDoes) {
  RoomSimulator ground{beside_a_player(R"(
variables:
  secret: { type: int, initial: 7 }
  mood: { type: enum, choices: [calm, angry], visible_to: all }
  spot: { type: vector, visible_to: all }
  name: { type: text, initial: 守卫, visible_to: all }
  friend: { type: entity, visible_to: all }
  heat: { type: float, max: 2, visible_to: all }
states:
  A: { transitions: { to: B, after: 5 ticks } }
  B:
    enter: { set: { mood: angry, spot: [1, -2, 0.5], name: "'guard'", friend: self } }
    rates: { heat: 3 }
    transitions: { to: C, after: 1s }
  C: { enter: { set: { heat: 0, spot: [0, 0, 0] } } })")};
  Player& player = ground.connect();
  ground.run(16);
  const auto sample = player.session.sample(it.number, 15);
  ASSERT_TRUE(sample);
  EXPECT_EQ(sample->get_float("heat"), 1);
  EXPECT_EQ(sample->get_text("name"), "guard");
  EXPECT_EQ(sample->get_int("secret"), std::nullopt);
  ground.connect();
  ground.run(40);
}

TEST(Replication, ALongWalkAndASteadyRateAreSentOnce) {
  RoomSimulator ground{beside_a_player(R"(
variables: { heat: { type: float, visible_to: all } }
rates: { heat: 1 }
do: { move_to: { target: [30, 0, 0], speed: 3 } })")};
  Player& player = ground.connect();
  ground.run(1);
  player.bytes_received = 0;
  player.muted = true;  // Or else it would get receipts.
  ground.run(280);
  EXPECT_EQ(player.frames_received, 1 + 280 / 7);
  constexpr std::size_t heartbeat_bytes = 24;
  EXPECT_LE(player.bytes_received, 40 * heartbeat_bytes);
}

TEST(Replication, ASlowRateIsSentOnceAndIsRightForThoseWhoComeLate) {
  RoomSimulator ground{beside_a_player(R"(
variables: { day: { type: float, visible_to: all }, decay: { type: float, visible_to: all } }
rates: { day: 1 / 86400, decay: -1 / 7 })")};
  Player& early = ground.connect();
  ground.run(101);
  Player& late = ground.connect();
  ground.run(560);
  for (const Player* player : {&early, &late}) {
    EXPECT_EQ(player->session.sample(it.number, 648)->get_float("day"), 0.00025);
    EXPECT_THAT(player->changes, testing::IsEmpty());
  }
}

TEST(Replication, AWiderYawToleranceHoldsAndSavesBytesOnACurve) {
  const auto bytes_with = [](const char* degrees) {
    RoomSimulator ground{beside_a_player(R"yaml(
variables: { angle: float }
rates: { angle: 30 }
do: { move: { direction: ["sin(angle)", 0, "cos(angle)"], speed: 1 } })yaml",
                                         {{"yaw_tolerance", degrees}})};
    Player& player = ground.connect();
    ground.run(1);
    player.bytes_received = 0;
    ground.run(200);
    return player.bytes_received;
  };
  EXPECT_LT(2 * bytes_with("10"), bytes_with("2"));
}

TEST(Replication, WhatHappensOutOfViewIsNotPlayedOnReturn) {
  RoomSimulator ground{beside_a_player(R"(
states:
  Near: { transitions: { to: Far, after: 50 ticks, run: { teleport: [200, 0, 0] } } }
  Far: { transitions: { to: Dead, after: 10 ticks } }
  Dead:
    enter: { emit: scream }
    transitions: { after: 30 ticks, run: { teleport: [1, 0, 0] } })")};
  Player& player = ground.connect();
  ground.run(100);
  EXPECT_EQ(player.take_log(it), "enter@1 leave@50 enter@90");
  EXPECT_EQ(player.session.sample(it.number, 90)->state("Dead")->entered, 60);
}

TEST(Replication, AnEntityThatBlinksOutAndBackWithinAFrameReturns) {
  RoomSimulator ground{beside_a_player(R"(
transitions:
  - { after: 11 ticks, run: { teleport: [200, 0, 0] } }
  - { after: 12 ticks, run: { teleport: [1, 0, 0] } })",
                                       {{"send_interval", "5"}})};
  Player& player = ground.connect();
  ground.run(11);
  EXPECT_EQ(player.take_log(it), "enter@1 leave@11");
  ground.run(10);
  EXPECT_EQ(player.take_log(it), "enter@12");
}

TEST(Replication, SpawnsAndRemovalsShowOnTheirOwnTicks) {
  RoomSimulator ground{beside_a_player(R"(
states:
  Born: { transitions: [{ to: Young, when: owner != nobody }, { after: 8 ticks, run: { spawn: it } }] }
  Young: { transitions: { to: Gone, after: 3 ticks } }
  Gone: { enter: [{ emit: pop }, remove] })")};
  Player& player = ground.connect();
  ground.run(20);
  EXPECT_EQ(player.take_log({3}), "enter@8 Born@8 Young@8 Gone@11 !pop@11 leave@11");
}

TEST(Replication, AnEntityThatRemovesItselfAtBirthIsStillHeard) {
  RoomSimulator ground{beside_a_player(R"(
enter: { if: owner != nobody, then: [{ emit: bang }, remove] }
transitions: { after: 8 ticks, run: { spawn: it } })")};
  Player& player = ground.connect();
  ground.run(20);
  EXPECT_EQ(player.take_log({3}), "enter@8 !bang@8 leave@9");
}

TEST(Replication, AStalledClientCatchesUpExactly) {
  RoomSimulator ground{example("crowd", {{"guards", "10"}})};
  Player& steady = ground.connect();
  Player& stalled = ground.connect();
  ground.run(20);
  stalled.stalled = true;
  ground.run(150);
  stalled.stalled = false;
  ground.run(20);
  for (std::uint32_t guard = 1; guard <= 10; ++guard) {
    const std::string story = steady.take_log({guard});
    EXPECT_GT(story.size(), std::string{"enter@1"}.size());
    EXPECT_EQ(stalled.take_log({guard}), story);
  }
  EXPECT_GE(stalled.session.complete_tick(), 183);
}

}  // namespace
}  // namespace statecast::test
