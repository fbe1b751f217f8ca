// Solid boxes that are stood on and ridden.
#include <gmock/gmock.h>

#include "support/bodies.h"

namespace statecast::test::bodies {
namespace {

TEST(Platforms, ARaftCarriesARiderWhoStandsWalksAndJumps) {
  for (const char* level : {"{}", far_rock}) {
    TestWorld sim = beside("[0, 2.3, 0]", "[0, 2, 0]", raft_body,
                           "\ndo: { move: { direction: [3, 1, 2], speed: 2 } }", level);
    sim.run(5);
    const Vec3 spot = place_on(sim);
    EXPECT_EQ(spot.y, point(0, 0.3, 0).y);
    push(sim, hero, 0, 0, true);
    sim.run(10);
    EXPECT_GT(place_on(sim).y.to_double(), 1.4);
    sim.run(20);
    EXPECT_EQ(place_on(sim), spot);
    EXPECT_EQ(sim.yaw(other_body), 0);
    push(sim, hero, 1, 0);
    sim.run(5);
    EXPECT_EQ(place_on(sim), spot + point(1, 0, 0));
  }
}

TEST(Platforms, ARiderIsNotWalkingButKeepsTheRaftsSpeedWhenItLeaves) {
  Files files =
      level_game("{}", "spawn: [{ kind: npc, at: [0, 9.3, 0] }, { kind: raft, at: [0, 9, 0] }]",
                 "\nvariables: { pace: float }\nupdate: { set: { pace: speed + length(velocity) } }"
                 "\ntransitions: { event: hop, run: { impulse: [0, 4, 9] } }");
  TestWorld sim{game_of(
      with_kind(files, "raft", raft_body, "\ndo: { move: { direction: [1, 0, 0], speed: 3 } }"))};
  sim.run(10);
  EXPECT_EQ(sim.get("pace"), "0");
  sim.handle("hop");
  sim.run(20);
  EXPECT_LT(place_on(sim).y, Fixed{});
  EXPECT_NEAR(place_on(sim).x.to_double(), 0, 0.11);
}

TEST(Platforms, ALiftStopsExactlyAndLeavesItsRiderAtACeilingOrOnTheGround) {
  const std::string level = "{ boxes: { at: [0, 8, 0], size: [9, 1, 9] } }";
  TestWorld sim = beside("[0, 0, 0]", "[0, -1, 0]", raft_body, errand_runner, level);
  EXPECT_EQ(run_errand(sim, point(0, 3.7, 0), other_body), "There");
  EXPECT_EQ(sim.position(hero), point(0, 4, 0));
  EXPECT_EQ(run_errand(sim, point(0, -1, 0), other_body), "There");
  EXPECT_EQ(sim.position(hero), Vec3{});
  send_to(sim, point(0, 12, 0), other_body);
  for (int tick = 0; tick < 200; ++tick, sim.run())
    ASSERT_LE(sim.position(hero).y.to_double(), 6.2);
  EXPECT_EQ(sim.position(hero).y, Fixed{});
}

TEST(Platforms, ATurntableTakesItsRiderRound) {
  TestWorld sim = beside("[0, 0.3, 1.5]", "[0, 0, 0]", raft_body,
                         "\ndo: [{ wait: 0.2s }, { face: { target: [9, 0, 0], turn_rate: 30 } }]");
  sim.run(120);
  EXPECT_LT(metres_between(sim.position(hero), point(1.5, 0.3, 0)), 0.005);
  EXPECT_EQ(sim.yaw(hero), 90);
}

TEST(Platforms, AOneWayPlatformIsJumpedThroughAndLandedOn) {
  for (const auto& [one_way, height] : {std::pair{true, 1.1}, {false, 0.0}}) {
    TestWorld sim = beside(
        "[0, 0, -4]", "[0, 1, 0]",
        fmt::format("{{ box: [4, 0.1, 4], solid: true, one_way: {}, gravity: 0 }}", one_way));
    push(sim, hero, 0, 1);
    sim.run(20);
    EXPECT_EQ(sim.position(hero).z.to_double(), one_way ? 0 : -2.4);
    push(sim, hero, 0, 0, true);
    sim.run(30);
    EXPECT_EQ(sim.position(hero).y.to_double(), height);
  }
}

TEST(Platforms, AFloorThatCrumblesDropsItsRider) {
  TestWorld sim = beside("[0, 3.3, 0]", "[0, 3, 0]", raft_body,
                         "\ntransitions: { after: 1s, run: remove }", far_rock);
  sim.run(30);
  EXPECT_EQ(sim.position(hero), point(0, 3.3, 0));
  sim.run(30);
  EXPECT_EQ(sim.position(hero), Vec3{});
}

TEST(Platforms, ABarThatTurnsSweepsABodyBeforeIt) {
  TestWorld sim =
      beside("[1.5, 0, 4]", "[0, 0, 0]", "{ box: [0.3, 2, 10], solid: true, gravity: 0 }",
             "\ndo: { face: { target: [9, 0, 0], turn_rate: 90 } }");
  sim.run(20);
  EXPECT_GT(yaw_of(sim.position(hero)).to_double(), sim.yaw(other_body));
}

TEST(Platforms, AFastLiftPicksUpASmallBody) {
  for (const char* depth : {"-1", "-1.07", "-1.14"}) {
    const Files files = level_game(
        "{}", fmt::format("spawn: [{{ kind: player }}, {{ kind: lift, at: [0, {}, 0] }}]", depth));
    TestWorld sim{game_of(
        with_kind(with_body(files, "player", "{ radius: 0.1, height: 0.3, step: 0.05 }"), "lift",
                  raft_body, "\ndo: { move_to: { target: [0, 5, 0], speed: 6 } }"))};
    sim.run(60);
    EXPECT_EQ(sim.position(hero), point(0, 5.3, 0)) << depth;
  }
}

TEST(Platforms, OneThatComesDownInAShaftLetsABodyWalkOut) {
  TestWorld sim = beside("[0, 0, 1]", "[0, 3, 0]", "{ box: [4, 1, 4], solid: true, gravity: 0 }",
                         "\ndo: { move_to: { target: [0, 0, 0], speed: 6 } }",
                         "{ boxes: { at: [0, 0, 2.5], size: [9, 5, 1] } }");
  sim.run(30);
  push(sim, hero, 0, -1);
  sim.run(30);
  EXPECT_LT(sim.position(hero).z.to_double(), -3);
}

TEST(Platforms, AWalkToAPointOnOneDoesNotSucceedUnderIt) {
  for (const char* level : {"{}", far_rock}) {
    const Files files =
        level_game(level, "spawn: [{ kind: npc }, { kind: raft, at: [0, 5, 8] }]", errand_runner);
    TestWorld sim{game_of(with_kind(files, "raft", raft_body))};
    EXPECT_EQ(run_errand(sim, point(0, 5.3, 8)), "Stuck");
  }
}

TEST(Platforms, AWalkerRidesALiftUpATowerAndDownAgain) {
  const std::string tower = "{ width: 30, depth: 30, boxes: { at: [0, 0, 5], size: [6, 4, 6] } }";
  for (const char* lift : {raft_body, "{ box: [4, 0.3, 4], one_way: true, gravity: 0 }"}) {
    const Files files = level_game(
        tower, "spawn: [{ kind: npc, at: [0, 0, -8] }, { kind: lift, at: [0, -0.3, 0] }]",
        errand_runner);
    TestWorld sim{game_of(with_kind(files, "lift", lift, errand_runner))};
    const auto walk_to = [&](const Vec3& goal) {
      EXPECT_EQ(run_errand(sim, goal), "There") << lift;
      EXPECT_LT(metres_between(sim.position(), goal), 0.1) << lift;
    };
    walk_to(point(0, 0, 0));
    run_errand(sim, point(0, 3.7, 0), other_body);
    walk_to(point(1, 4, -1));
    walk_to(point(-2, 4, 7));
    walk_to(point(0, 4, 0));
    run_errand(sim, point(0, -0.3, 0), other_body);
    walk_to(point(9, 0, 9));
  }
}

TEST(Platforms, AWalkerCrossesALiftThatIsRising) {
  const Files files = level_game(
      far_rock, "spawn: [{ kind: npc, at: [-1.5, 3.3, 0] }, { kind: lift, at: [0, 3, 0] }]",
      errand_runner);
  TestWorld sim{game_of(
      with_kind(files, "lift", raft_body, "\ndo: { move: { direction: [0, 1, 0], speed: 4 } }"))};
  sim.run(10);
  EXPECT_EQ(run_errand(sim, sim.position() + point(3, 0, 0)), "There");
  EXPECT_NEAR(place_on(sim).x.to_double(), 1.5, 0.1);
}

TEST(Platforms, ALiftThatStartsFastDoesNotThrowItsRider) {
  const Files files =
      level_game("{}", "spawn: [{ kind: player, at: [0, 1.3, 0] }, { kind: lift, at: [0, 1, 0] }]");
  TestWorld sim{game_of(
      with_kind(with_body(files, "player", "{ radius: 0.1, height: 0.3 }"), "lift", raft_body,
                "\ndo: [{ wait: 0.5s }, { move_to: { target: [0, 9, 0], speed: 8 } }]"))};
  for (int tick = 0; tick < 60; ++tick, sim.run())
    ASSERT_EQ(place_on(sim), point(0, 0.3, 0)) << tick;
}

TEST(Platforms, AStackOfCratesRidesALift) {
  Files files = level_game("{}", R"(spawn:
  - { kind: player, at: [0, 3.3, 0] }
  - { kind: lift, at: [0, 1, 0] }
  - { kind: crate, at: [0, 1.3, 0] }
  - { kind: crate, at: [0, 2.3, 0] })");
  files = with_kind(files, "crate", "{ box: [1, 1, 1], solid: true }");
  TestWorld sim{game_of(with_kind(files, "lift", raft_body, errand_runner))};
  sim.run(10);
  for (const double height : {9, 1}) {
    run_errand(sim, point(0, height, 0), other_body);
    EXPECT_EQ(place_on(sim), point(0, 2.3, 0));
  }
}

TEST(Platforms, NoPathLeadsOntoOneThroughAClosedDoor) {
  Files files = level_game(
      doorway(30, "entities: { a: { kind: gate, blocker: { size: [4, 3, 0.4] } } }"),
      "spawn: [{ kind: npc, at: [0, 0, -4] }, { kind: raft, at: [0, 0, 6] }]", errand_runner);
  files = with_kind(files, "gate", "{}", "\nblocks: true");
  TestWorld sim{game_of(with_kind(files, "raft", raft_body))};
  EXPECT_EQ(run_errand(sim, point(0, 0.3, 6), other_body), "Stuck");
  EXPECT_LT(sim.now(), 45);
}

}  // namespace
}  // namespace statecast::test::bodies
