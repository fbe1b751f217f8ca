// Players that roll and ride, as their own clients and others draw them.
#include <gtest/gtest.h>

#include "support/levels.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

/// A round trip of five ticks, which is 167 ms.
constexpr LinkOptions distant{.delay = 2, .is_live = true};
constexpr client::Entity raft_id = 1;

Content ferry(const std::string& raft_does) {
  const Files files =
      level_game("{ width: 200, depth: 200, boxes: { at: [90, 0, 90], size: [1, 1, 1] } }",
                 "spawn: { kind: raft, at: [0, 1, 0] }\nplayers: { kind: player, at: [0, 4, 0], "
                 "predict: true }");
  return game_of(with_kind(files, "raft", "{ box: [12, 0.3, 12], solid: true, gravity: 0 }",
                           "\ndo: " + raft_does));
}

/// Where `viewer` draws a rider, relative to the raft.
std::array<double, 3> drawn_spot(const Player& viewer, const Player& rider) {
  const client::Session& session = viewer.session;
  client::Sample sample;
  EXPECT_TRUE(&viewer == &rider ? session.sample_player(sample)
                                : session.sample(rider.id().number, session.time(), sample));
  const client::Vector raft = session.sample(raft_id, session.time()).value().position();
  return {sample.position().x - raft.x, sample.position().y - raft.y, sample.position().z - raft.z};
}

TEST(PlatformPrediction, APlayerWhoJumpsAndWalksOnASteadyRaftIsNotCorrected) {
  RoomSimulator ground{ferry("{ move_to: { target: [71, 9, 33], speed: 2.3 } }")};
  Player& player = ground.connect(distant);
  ground.run(45);
  for (int hop = 0; hop < 8; ++hop) {
    player.session.set_stick("move", hop % 2 == 0 ? 1 : -1, 0);
    player.session.set_button("jump", true);
    ground.run(10);
    player.session.set_stick("move", 0, 0);
    player.session.set_button("jump", false);
    EXPECT_GT(drawn_spot(player, player)[1], 1);
    ground.run(20);
  }
  EXPECT_TRUE(player.session.statistics().is_predicting);
  EXPECT_EQ(player.session.statistics().corrections, 0);
  EXPECT_NEAR(drawn_spot(player, player)[1], 0.3, 0.005);
}

TEST(PlatformPrediction, ARiderIsDrawnOnOneSpotThroughStartsStopsAndTurns) {
  RoomSimulator ground{
      ferry("{ repeat: [{ move_to: { target: [3, 4, 1], speed: 2.77 } }, { wait: 0.5s }, { "
            "move_to: { target: home, speed: 1.3 } }] }")};
  Player& rider = ground.connect(distant);
  const Player& watcher = ground.connect(distant);
  ground.run(75);
  for (const Player* viewer : {static_cast<const Player*>(&rider), &watcher}) {
    const std::array spot = drawn_spot(*viewer, rider);
    EXPECT_NEAR(spot[1], 0.3, 0.005);
    for (int tick = 0; tick < 200; ++tick) {
      ground.run();
      const std::array now = drawn_spot(*viewer, rider);
      ASSERT_LT(std::hypot(now[0] - spot[0], now[1] - spot[1], now[2] - spot[2]), 0.006) << tick;
    }
  }
}

TEST(PlatformPrediction, APlayerWhoRollsIntoAWallIsNotCorrected) {
  RoomSimulator ground{example("dungeon")};
  Player& player = ground.connect(distant);
  ground.run(30);
  player.session.set_angle("aim", 100);
  for (int roll = 0; roll < 4; ++roll) {
    player.session.set_button("roll", true);
    ground.run(2);
    client::Sample sample;
    ASSERT_TRUE(player.session.sample_player(sample));
    EXPECT_TRUE(sample.state("Roll"));
    EXPECT_TRUE(sample.layers()[0].clips[0].root_motion);
    player.session.set_button("roll", false);
    ground.run(28);
  }
  EXPECT_NEAR(ground.world()
                  .inspect(*ground.world().population().find(player.id()))
                  .position()
                  .x.to_double(),
              6.1, 0.001);
  EXPECT_EQ(player.session.statistics().corrections, 0);
}

TEST(PlatformPrediction, AClipThatAParameterScrubsKeepsItsRootInThePose) {
  RoomSimulator ground{
      game_of(level_game("{}", "spawn: { kind: npc }\nplayers: { kind: player }", R"(
animator:
  parameters: { Part: { type: float, initial: 0.5 } }
  clips: { Lunge: { length: 1s, root_path: [{ at: 0 }, { at: 1s, z: 2 }] } }
  layers: { Base: { states: { Lunge: { time: Part } } } })"))};
  const Player& player = ground.connect();
  ground.run(20);
  const client::Sample npc = player.session.sample(1, player.session.time()).value();
  EXPECT_EQ(npc.position().z, 0);
  EXPECT_FALSE(npc.layers()[0].clips[0].root_motion);
}

TEST(PlatformPrediction, SettingTheVelocityAndBumpingIntoASolidBodyArePredicted) {
  Files files = level_game(
      "{}", "spawn: { kind: ogre, at: [0.1, 0, 4] }\nplayers: { kind: player, predict: true }");
  files =
      edited(files, "player.yaml", "{ jump: 1.2 }", "{ set: { velocity.y: 6 - velocity.y / 4 } }");
  RoomSimulator ground{
      game_of(with_kind(files, "ogre", "{ radius: 1.5, height: 9, solid: true }"))};
  Player& player = ground.connect(distant);
  ground.run(30);
  player.session.set_stick("move", 0, 1);
  for (int tick = 0; tick < 60; ++tick, ground.run())
    player.session.set_button("jump", tick % 12 == 0);
  const Vec3 at = ground.world().inspect(*ground.world().population().find(player.id())).position();
  EXPECT_LT(at.x.to_double(), -1.7);
  EXPECT_GT(at.y.to_double(), 2);
  EXPECT_EQ(player.session.statistics().corrections, 0);
}

}  // namespace
}  // namespace statecast::test
