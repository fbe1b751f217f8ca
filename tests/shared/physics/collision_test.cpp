// Players against walls, ramps, ledges and ceilings.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/levels.h"

namespace statecast::test {
namespace {

TestWorld with_player_at(const std::string& at, const std::string& solids) {
  return TestWorld{game_of(level_game("{ width: 30, depth: 30, " + solids + " }",
                                      "spawn: { kind: player, at: " + at + " }"))};
}

TEST(Collision, AWallStopsAPlayerWhoThenSleeps) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 0, 3], size: [20, 3, 0.02] }");
  push(sim, TestWorld::first, 0, 1);
  sim.run(100);
  EXPECT_NEAR(sim.position().z.to_double(), 2.59, 0.001);
  EXPECT_LT(sim.wakes(), 20);
}

TEST(Collision, APlayerSlidesAlongAWallAndRoundItsEnd) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 0, 1], size: [10, 3, 0.2] }");
  push(sim, TestWorld::first, 1, 1);
  sim.run(30);
  EXPECT_LT(metres_between(sim.position(), point(6 / std::numbers::sqrt2, 0, 0.5)), 0.01);
  sim.run(30);
  EXPECT_GT(sim.position().z.to_double(), 3);
}

TEST(Collision, APlayerClimbsARampCrossesItsPlatformAndFallsOff) {
  TestWorld sim =
      with_player_at("[0, 0, -1]",
                     "ramps: { from: [0, 0, 0], to: [0, 2, 2], width: 2 }, boxes: { at: "
                     "[0, 0, 4], size: [4, 2, 4] }");
  push(sim, TestWorld::first, 0, 1);
  sim.run(10);
  EXPECT_EQ(sim.position(), point(0, 1, 1));
  sim.run(25);
  EXPECT_EQ(sim.position(), point(0, 2, 6));
  EXPECT_TRUE(sim.entity().actor.body.grounded);
  sim.run(5);
  EXPECT_FALSE(sim.entity().actor.body.grounded);
  sim.run(15);
  EXPECT_EQ(sim.position(), point(0, 0, 10));
}

TEST(Collision, AStepIsWalkedUpAndACrateNeedsAJump) {
  TestWorld sim = with_player_at(
      "[0, 0, 0]",
      "boxes: [{ at: [0, 0, 3], size: [4, 0.4, 4] }, { at: [0, 0, 9], size: [4, 1.5, 10] }]");
  push(sim, TestWorld::first, 0, 1);
  sim.run(40);
  EXPECT_LT(metres_between(sim.position(), point(0, 0.4, 3.6)), 0.001);
  push(sim, TestWorld::first, 0, 1, true);
  sim.run(30);
  EXPECT_EQ(sim.position().y.to_double(), 1.5);
}

TEST(Collision, NobodyFallsThroughACrack) {
  TestWorld sim = with_player_at(
      "[0, 2, 0]",
      "boxes: [{ at: [-1.1, 0, 5], size: [2, 2, 12] }, { at: [1.1, 0, 5], size: [2, 2, 12] }]");
  push(sim, TestWorld::first, 0, 1);
  sim.run(40);
  EXPECT_EQ(sim.position(), point(0, 2, 8));
}

TEST(Collision, WhoeverIsInASlotCanWalkOutAlongIt) {
  Files files = level_game(
      "{ boxes: [{ at: [-1.15, 0, 0], size: [2, 3, 4] }, { at: [1.15, 0, 0], size: [2, 3, 4] }] }",
      "spawn: { kind: npc, at: [0, 0, -5] }",
      "\nenter: { teleport: [0, 0, 0] }\ndo: { move: { direction: [0, 0, 1], speed: 3 } }");
  TestWorld sim{game_of(files)};
  sim.run(40);
  EXPECT_GT(sim.position().z.to_double(), 3);
}

TEST(Collision, ACeilingCutsAJumpShort) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 2.2, 0], size: [6, 0.1, 6] }");
  push(sim, TestWorld::first, 0, 0, true);
  Fixed peak;
  for (int tick = 0; tick < 20; ++tick, sim.run()) peak = std::max(peak, sim.position().y);
  EXPECT_EQ(peak.to_double(), 0.4);
  EXPECT_EQ(sim.position().y, Fixed{});
}

TEST(Collision, ACeilingCutsAJumpShortEvenIfOneTickOfGravityIsMoreThanASlip) {
  const Files files = level_game("{ boxes: { at: [0, 2.2, 0], size: [6, 0.1, 6] } }",
                                 "spawn: { kind: npc, at: [0, 0, 0] }", "\nenter: { jump: 3 }");
  TestWorld sim{game_of(files, {{"tick_rate", "5"}, {"gravity", "20"}})};
  EXPECT_EQ(sim.position().y.to_double(), 0.4);
  sim.run(5);
  EXPECT_EQ(sim.position().y, Fixed{});
}

TEST(Collision, AJumpTakesTheSameTimeAtAnyTickRate) {
  for (const int rate : {30, 240, 1000}) {
    TestWorld sim{game_of(alone("\nenter: { jump: 1.2 }"),
                          {{"tick_rate", std::to_string(rate)}, {"gravity", "1"}})};
    while (!sim.entity().actor.body.grounded) sim.run();
    EXPECT_NEAR(static_cast<double>(sim.now() + 1) / rate, 2 * std::sqrt(2 * 1.2), 0.04) << rate;
  }
}

TEST(Collision, AStepWithNoHeadroomIsAWallToSlideAlong) {
  TestWorld sim = with_player_at(
      "[0, 0, 0]",
      "boxes: [{ at: [0, 0, 4], size: [28, 0.4, 4] }, { at: [0, 2, 0], size: [28, 0.2, 12] }]");
  push(sim, TestWorld::first, 1, 1);
  sim.run(60);
  EXPECT_EQ(sim.position().y, Fixed{});
  EXPECT_NEAR(sim.position().z.to_double(), 1.9, 0.11);
  EXPECT_GT(sim.position().x.to_double(), 8);
}

TEST(Collision, ALowWallKeepsABodyAWholeRadiusOff) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 0, 3], size: [20, 0.5, 2] }");
  push(sim, TestWorld::first, 0, 1);
  sim.run(30);
  EXPECT_EQ(sim.position(), point(0, 0, 1.6));
}

TEST(Collision, ABodysSlopeDecidesWhatItClimbsAndWhatItSlidesOff) {
  for (const auto& [slope, climbs] : {std::pair{30, false}, {40, true}}) {
    const Files files = level_game(
        "{ ramps: { from: [0, 0, 2], to: [0, 7, 12], width: 8 }, boxes: { at: [0, 0, 22], size: "
        "[8, 7, 20] } }",
        "spawn: { kind: player }");
    TestWorld sim{game_of(with_body(files, "player", fmt::format("{{ slope: {} }}", slope)))};
    for (int tick = 0; tick < 90; ++tick, sim.run()) push(sim, TestWorld::first, 0, 1, !climbs);
    push(sim, TestWorld::first, 0, 0);
    sim.run(40);
    EXPECT_EQ(sim.position().y.to_double() > 0.45, climbs) << slope;
    EXPECT_TRUE(sim.entity().actor.body.grounded);
  }
}

TEST(Collision, ABodyThatIsWedgedBetweenSteepFacesRestsAndCanJump) {
  TestWorld sim{
      game_of(level_game("{ ramps: [{ from: [0, 0, 0], to: [0, 6, 1], width: 8 }, { from: [0, 0, "
                         "0], to: [0, 6, -1], width: 8 }] }",
                         "players: { kind: player, at: [9, 0, 0] }"))};
  const EntityId player = sim.join();
  const std::array above = vector_words(point(0, 8, 0.3));
  sim.command(
      Order{.type = Order::Type::Place, .entity = player, .words = {above.begin(), above.end()}});
  sim.run(60);
  const Vec3 rest = sim.position();
  EXPECT_NEAR(rest.y.to_double(), 0.4 * 6 - 0.45, 0.25);
  sim.run(10);
  EXPECT_EQ(sim.position(), rest);
  push(sim, player, 0, 0, true);
  sim.run(10);
  EXPECT_GT((sim.position().y - rest.y).to_double(), 1);
}

TEST(Collision, AWallTakesThePartOfAnImpulseThatGoesIntoIt) {
  TestWorld sim{game_of(level_game("{ boxes: { at: [0, 0, 1], size: [20, 3, 1] } }",
                                   "spawn: { kind: npc }", "\nenter: { impulse: [3, 5, 9] }"))};
  sim.run(3);
  EXPECT_EQ(sim.entity().actor.body.push(), point(3, 0, 0));
}

}  // namespace
}  // namespace statecast::test
