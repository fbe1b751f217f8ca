// NPCs on a navmesh.
#include <gmock/gmock.h>

#include "runtime/navigation/planned_path.h"
#include "support/levels.h"

namespace statecast::test {
namespace {

using testing::MatchesRegex;

const char* const a_wall = "{ width: 40, depth: 40, boxes: { at: [0, 0, 0], size: [10, 3, 1] } }";

std::string doing(const std::string& activity) {
  return "\nsenses: { target: { sight: { notices: player, range: 50, through_walls: true } } "
         "}\nstates:\n"
         "  Start: { transitions: { to: Go, after: 1 tick } }\n"
         "  Go: { do: " +
         activity +
         ", transitions: [{ to: Done, when: done }, { to: Failed, when: failed }] }\n  Done:\n  "
         "Failed:";
}

/// Runs until the NPC has left Go, and checks that it is never in a solid. Returns how far it went.
double walk(TestWorld& sim, Ticks limit = 600) {
  double metres = 0;
  for (sim.run(); sim.state() == "Go" && sim.now() < limit;) {
    const Vec3 from = sim.position();
    sim.run();
    metres += metres_between(from, sim.position());
    EXPECT_FALSE(sim.world().game().terrain->is_inside_solid(sim.position() + point(0, 0.5, 0)))
        << sim.now();
  }
  return metres;
}

TEST(LevelState, AWalkGoesRoundAWallAndSleepsBetweenCorners) {
  TestWorld sim{game_of(level_game(a_wall, "spawn: { kind: npc, at: [1, 0, -5] }",
                                   doing("{ move_to: { target: [1, 0, 5], speed: 3 } }")))};
  sim.run(2);
  const std::vector<Vec3> path = planned_path(sim.world().inspect(sim.entity()));
  ASSERT_GE(path.size(), 3);
  EXPECT_GT(path.front().x.to_double(), 5);
  EXPECT_NEAR(walk(sim), 13.8, 0.6);
  EXPECT_EQ(sim.state(), "Done");
  EXPECT_LT(metres_between(sim.position(), point(1, 0, 5)), 0.1);
  EXPECT_LE(sim.wakes(), 7);
}

TEST(LevelState, AWalkTakesARampAndFollowsItsSurface) {
  TestWorld sim{
      game_of(level_game("{ width: 40, depth: 40, boxes: { at: [0, 0, 0], size: [6, 3, 6] }, "
                         "ramps: { from: [9, 0, 0], to: [3, 3, 0], width: 3 } }",
                         "spawn: { kind: npc, at: [-5, 0, 0] }",
                         doing("{ move_to: { target: [0, 3, 0], speed: 5 } }")))};
  EXPECT_GT(walk(sim), 20);
  EXPECT_EQ(sim.state(), "Done");
  EXPECT_LT(metres_between(sim.position(), point(0, 3, 0)), 0.1);
}

TEST(LevelState, TheCrestOfAHumpIsAPlaceToStandEvenIfAskedForTooLow) {
  const std::string hump =
      "{ ramps: [{ from: [0, 0, 2], to: [0, 2, 7], width: 5 }, { from: [0, 0, 12], to: [0, 2, 7], "
      "width: 5 }] }";
  for (const char* height : {"2", "1"}) {
    TestWorld sim{game_of(level_game(
        hump, "spawn: [{ kind: npc }, { kind: player, at: [1, 2, 7] }]",
        doing(fmt::format("{{ move_to: {{ target: [0, {}, 7], speed: 5 }} }}", height))))};
    walk(sim);
    EXPECT_EQ(sim.state(), "Done");
    EXPECT_LT(metres_between(sim.position(), point(0, 2, 7)), 0.15);
  }
}

TEST(LevelState, AWalkerInASealedCellStaysThereAndFails) {
  const std::string cell =
      R"({ boxes: [{ at: [0.6, 0, 0], size: [0.1, 3, 1.3] }, { at: [-0.6, 0, 0], size: [0.1, 3, 1.3] },
    { at: [0, 0, 0.6], size: [1.3, 3, 0.1] }, { at: [0, 0, -0.6], size: [1.3, 3, 0.1] }] })";
  TestWorld sim{game_of(level_game(
      cell, "spawn: { kind: npc, at: [5, 0, 0] }",
      doing("{ move_to: { target: [0, 0, 5], speed: 5 } }") + "\nenter: { teleport: [0, 0, 0] }"))};
  walk(sim);
  EXPECT_EQ(sim.state(), "Failed");
  EXPECT_LT(metres_between(sim.position(), {}), 0.3);
}

TEST(LevelState, AFollowerStopsShortByTheLengthOfItsPath) {
  TestWorld sim{
      game_of(level_game("{ boxes: { at: [0, 0, 0], size: [2, 3, 0.5] } }",
                         "spawn: [{ kind: npc, at: [0, 0, -10] }, { kind: player, at: [0, 0, 2] }]",
                         doing("{ follow: { target: target, speed: 5, stop_at: 7 } }")))};
  walk(sim, 120);
  EXPECT_NEAR(metres_between(sim.position(), sim.position({2})), 6.4, 0.6);
}

TEST(LevelState, TwoWhoKeepApartGetPastEachOther) {
  TestWorld sim{game_of(level_game(
      a_wall, "spawn: [{ kind: npc, at: [-5, 0, -5] }, { kind: npc, at: [5, 0, -5] }]",
      doing("{ move_to: { target: [-home.x, 0, -5], speed: 3 } }") + "\nkeep_apart: 1"))};
  sim.run(200);
  EXPECT_EQ(sim.state({1}), "Done");
  EXPECT_EQ(sim.state({2}), "Done");
}

TEST(LevelState, APathOfManyCornersIsWalkedInParts) {
  std::string level = "{ width: 12, depth: 60, boxes: [";
  for (int i = 0; i < 10; ++i)
    level +=
        fmt::format("{{ at: [{}, 0, {}], size: [9, 3, 0.5] }},", i % 2 == 0 ? -2 : 2, 5 * i - 23);
  for (const char* speed : {"8", "40"}) {
    TestWorld sim{game_of(level_game(
        level + "] }", "spawn: { kind: npc, at: [0, 0, -28] }",
        doing(fmt::format("{{ move_to: {{ target: [0, 0, 28], speed: {} }} }}", speed))))};
    walk(sim);
    EXPECT_EQ(sim.state(), "Done");
    EXPECT_LT(metres_between(sim.position(), point(0, 0, 28)), 0.3);
  }
}

TEST(LevelState, AWalkerWhoIsTeleportedFindsANewPath) {
  TestWorld sim{
      game_of(level_game(a_wall, "spawn: { kind: npc, at: [0, 0, 10] }",
                         doing("{ move_to: { target: [0, 0, 3], speed: 5 } }") +
                             "\ntransitions: { after: 10 ticks, run: { teleport: [0, 0, -3] } }"))};
  walk(sim);
  EXPECT_EQ(sim.state(), "Done");
  EXPECT_LT(metres_between(sim.position(), point(0, 0, 3)), 0.1);
}

const char* const sentry = R"(
senses: { target: { sight: { notices: player, range: 15, path_distance: true } } }
variables: { beaten: bool }
states:
  Watch:
    transitions: { to: Chase, when: target.visible and (not beaten or target.path_distance < 50) }
  Chase:
    do: { follow: { target: target.position, speed: 5, stop_at: 1 } }
    transitions:
      - { to: Attack, when: target.path_distance <= 2 }
      - { to: Watch, when: failed, run: { set: { beaten: true } } }
  Attack:)";

TEST(LevelState, AGuardGoesAsNearAsItCanToAnIslandAndGivesUp) {
  TestWorld sim{game_of(level_game(
      "{ width: 40, depth: 40, boxes: { at: [0, 0, 0], size: [4, 1.2, 4] } }",
      "spawn: [{ kind: npc, at: [0, 0, -12] }, { kind: player, at: [0, 1.2, -1] }]", sentry))};
  sim.run(600);
  EXPECT_THAT(sim.take_log(), MatchesRegex("Watch@0 Chase@1 Watch@[56]."));
  EXPECT_LT(metres_between(sim.position(), point(0, 0, -2.5)), 0.7);
  EXPECT_LE(sim.world().level().searches(), 2 + 600 / 10);
}

TEST(LevelState, AGuardWalksRoundAGapBeforeItAttacks) {
  // Two gangways 0.7 m apart, joined at the far end.
  const std::string level = R"({ width: 30, depth: 30, boxes: [
    { at: [-1.35, 0, 5], size: [2, 2, 12] }, { at: [1.35, 0, 5], size: [2, 2, 12] }, { at: [0, 0, 11], size: [4.7, 2, 2] } ] })";
  TestWorld sim{game_of(level_game(
      level, "spawn: [{ kind: npc, at: [-0.75, 2, 0] }, { kind: player, at: [0.75, 2, 0] }]",
      sentry))};
  sim.run();
  EXPECT_LT(sim.number("target.distance"), 1.51);
  EXPECT_NEAR(sim.number("target.path_distance"), 22, 1.5);
  sim.run(200);
  EXPECT_THAT(sim.take_log(), MatchesRegex("Watch@0 Chase@1 Attack@1[12]."));
  EXPECT_GT(sim.position().x.to_double(), 0.35);
  EXPECT_EQ(sim.position().y.to_double(), 2);
}

TEST(LevelState, AWaypointOffTheMeshIsMovedOntoItAndTheGuardStandsThere) {
  TestWorld sim{game_of(
      level_game("{ boxes: { at: [0, 0, 0], size: [4, 3, 4] }, routes: { beat: [[0, 0, -1.4]] } }",
                 "spawn: { kind: npc, at: [0, 0, -8] }",
                 "\nvariables: { pace: float }\nupdate: { set: { pace: speed } }\ndo: { patrol: { "
                 "route: beat, speed: 3.5, wait: 2s } }"))};
  sim.run(20);
  EXPECT_EQ(sim.get("pace"), "3.5");
  sim.run(200);
  EXPECT_LT(metres_between(sim.position(), point(0, 0, -2.5)), 0.25);
  EXPECT_EQ(sim.get("pace"), "0");
}

TEST(LevelState, AFollowerKeepsUpRoundAWall) {
  TestWorld sim{game_of(level_game(
      a_wall, "spawn: [{ kind: npc, at: [-3, 0, -3] }, { kind: player, at: [-3, 0, 3] }]",
      doing("{ follow: { target: target, speed: 5, stop_at: 1 } }")))};
  push(sim, {2}, 1, 0.1);
  walk(sim, 50);
  push(sim, {2}, 0, 0);
  walk(sim, 200);
  EXPECT_EQ(sim.state(), "Go");
  EXPECT_NEAR(metres_between(sim.position(), sim.position({2})), 1, 0.3);
}

TEST(LevelState, FollowingAndFacingCanEnd) {
  for (const char* level : {a_wall, "{}"}) {
    TestWorld sim{game_of(level_game(
        level, "spawn: [{ kind: npc, at: [0, 0, -3] }, { kind: player, at: [0, 0, -9] }]",
        doing("[{ face: { target: target, turn_rate: 180, once: true } }, { follow: { target: "
              "target, speed: 3, stop_at: 3, once: true } }]")))};
    sim.run(90);
    EXPECT_EQ(sim.take_log(), "Start@0 Go@1 Done@61");
  }
}

TEST(LevelState, AnActivityFailsWhenItsTargetHasGone) {
  TestWorld sim{game_of(
      level_game("{}", "spawn: [{ kind: npc }, { kind: player, at: [0, 0, 30] }]",
                 doing("[{ set: { prey: target } }, { follow: { target: prey, speed: 3 } }]") +
                     "\nvariables: { prey: entity }"))};
  sim.run(9);
  sim.command(Leave{{2}});
  sim.run(5);
  EXPECT_EQ(sim.take_log(), "Start@0 Go@1 Failed@11");
}

TEST(LevelState, FleeingEndsAtASafeDistanceOrInACorner) {
  const auto outcome = [](const std::string& distance) {
    TestWorld sim{game_of(level_game(
        a_wall, "spawn: [{ kind: npc, at: [0, 0, -2] }, { kind: player, at: [0, 0, -4] }]",
        doing("{ flee: { from: target, speed: 6, distance: " + distance + " } }")))};
    walk(sim);
    return std::pair{sim.state(), metres_between(sim.position(), sim.position({2}))};
  };
  EXPECT_THAT(outcome("12"), testing::Pair("Done", testing::DoubleNear(12.5, 0.5)));
  EXPECT_THAT(outcome("100"), testing::Pair("Failed", testing::Gt(24)));
}

TEST(LevelState, AWandererKeepsMovingNearItsHome) {
  TestWorld sim{game_of(level_game(a_wall, "spawn: { kind: npc, at: [0, 0, -2] }",
                                   doing("{ wander: { within: 7, speed: 6, wait: 0.2s } }")))};
  EXPECT_GT(walk(sim), 60);
  EXPECT_LT(metres_between(sim.position(), point(0, 0, -2)), 9);
}

TEST(LevelState, SearchesKeepToTheirBudgetAndEveryoneGetsATurn) {
  TestWorld sim{game_of(level_game(
      a_wall, "settings: { paths_per_tick: 2 }\nspawn: { kind: npc, at: [0, 0, -5], count: 10 }",
      doing("{ move_to: { target: [0, 0, 5], speed: 6 } }")))};
  for (int tick = 1; tick <= 5; ++tick) {
    sim.run();
    int moving = 0;
    for (std::uint32_t id = 1; id <= 10; ++id)
      moving += sim.position({id}) == point(0, 0, -5) ? 0 : 1;
    EXPECT_EQ(moving, 2 * tick);
  }
  sim.run(100);
  EXPECT_EQ(sim.state({10}), "Done");
}

TEST(LevelState, ChasersThatAskForItKeepApart) {
  for (const char* level : {a_wall, "{}"}) {
    TestWorld sim{game_of(level_game(
        level, "spawn: [{ kind: npc, at: [0, 0, -6], count: 6 }, { kind: player, at: [0, 0, 5] }]",
        doing("{ follow: { target: target, speed: 5, stop_at: 1.5 } }") + "\nkeep_apart: 1"))};
    sim.run(240);
    for (std::uint32_t a = 1; a <= 6; ++a) {
      EXPECT_LT(metres_between(sim.position({a}), sim.position({7})), 3.5) << level;
      for (std::uint32_t b = 1; b < a; ++b)
        EXPECT_GT(metres_between(sim.position({a}), sim.position({b})), 0.8) << level;
    }
  }
}

}  // namespace
}  // namespace statecast::test
