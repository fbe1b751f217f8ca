// Kinds with bodies of their own: sizes, solid bodies, platforms, floating and velocity.
#include <gmock/gmock.h>

#include "support/levels.h"

namespace statecast::test {
namespace {

constexpr EntityId hero{1};
constexpr EntityId other_body{2};
constexpr const char* ogre_body = "{ radius: 1.5, height: 4, solid: true }";
constexpr const char* raft_body = "{ box: [4, 0.3, 4], solid: true, gravity: 0 }";
constexpr const char* far_rock =
    "{ width: 60, depth: 60, boxes: { at: [25, 0, 25], size: [1, 1, 1] } }";

/// A player and a "thing", on flat ground unless there is a level.
TestWorld beside(const std::string& player_at, const std::string& thing_at, const std::string& body,
                 const std::string& behaviour = "", const std::string& level = "{}") {
  const Files files = level_game(
      level, fmt::format("spawn: [{{ kind: player, at: {} }}, {{ kind: thing, at: {} }}]",
                         player_at, thing_at));
  return TestWorld{game_of(with_kind(files, "thing", body, behaviour))};
}

Vec3 place_on(const TestWorld& sim) { return sim.position(hero) - sim.position(other_body); }

TEST(Bodies, EachSizeHasItsOwnWayThroughAWall) {
  // The wall has a hole for a rat at x = 0, a door at x = 6, and an end at x = 14.
  const std::string level = R"({ width: 40, depth: 30, boxes: [
    { at: [-10.1, 0, 0], size: [19.8, 5, 1] }, { at: [0, 0.4, 0], size: [0.4, 4.6, 1] },
    { at: [2.85, 0, 0], size: [5.3, 5, 1] }, { at: [10.25, 0, 0], size: [7.5, 5, 1] }] })";
  for (const auto& [body, crossing] :
       {std::pair{"{ radius: 0.1, height: 0.3 }", 0}, {"{}", 6}, {ogre_body, 16}}) {
    TestWorld sim{game_of(with_body(
        level_game(level, "spawn: { kind: npc, at: [0, 0, -6] }", errand_runner), "npc", body))};
    send_to(sim, point(0, 0, 6));
    while (sim.position().z < Fixed{} && sim.state() == "Going") sim.run();
    EXPECT_NEAR(sim.position().x.to_double(), crossing, 0.5) << body;
    sim.run(300);
    EXPECT_EQ(sim.state(), "There") << body;
  }
}

TEST(Bodies, ACorridorOfOneMetreIsWalkedByAnyBodyThatFitsIt) {
  for (const int yaw : {0, 7, 20, 33, 45}) {
    // It has a right-angled bend, and no way round.
    const auto wall = [&](double x, double z, double width, double depth) {
      const Vec3 at = turned_to(point(x, 0, z), heading(Fixed::from_int(yaw)));
      return fmt::format("{{ at: [{}, 0, {}], size: [{}, 3, {}], yaw: {} }},", to_string(at.x),
                         to_string(at.z), width, depth, yaw);
    };
    const std::string level = "{ width: 24, depth: 24, boxes: [" + wall(-1, -1, 1, 7) +
                              wall(1, -2, 1, 5) + wall(2, 2, 7, 1) + wall(3, 0, 5, 1) +
                              wall(6, 1, 1, 3) + "] }";
    for (const auto& [radius, fits] : {std::pair{0.4, true}, {0.48, true}, {0.52, false}}) {
      const Files files = level_game(level, "spawn: { kind: npc, at: [-4, 0, -8] }", errand_runner);
      TestWorld sim{game_of(with_body(files, "npc", fmt::format("{{ radius: {} }}", radius)))};
      const Vec3 goal = turned_to(point(4, 0, 1), heading(Fixed::from_int(yaw)));
      EXPECT_EQ(run_errand(sim, goal), fits ? "There" : "Stuck") << radius << " at " << yaw;
    }
  }
}

TEST(Bodies, EyesAndRaysGoByTheBodysSize) {
  const std::string watcher = R"(
senses: { seen: { sight: { notices: player, range: 20 } } }
variables: { shot: entity }
update: { find: { ray: 20, at: "position + [0, 3, 0]", direction: [0, 0, -1], nearest: shot } })";
  const std::string level = "{ boxes: { at: [0, 0, 0], size: [9, 2, 0.5] } }";
  TestWorld tall = beside("[0, 0, -5]", "[0, 0, 3]", ogre_body, watcher, level);
  TestWorld small = beside("[0, 0, -5]", "[0, 0, 3]", "{}", watcher, level);
  Files files = level_game(
      level, "spawn: [{ kind: player, at: [1.2, 0, -5] }, { kind: npc, at: [0, 0, 3] }]", watcher);
  TestWorld giant{game_of(with_body(files, "player", ogre_body))};
  for (TestWorld* sim : {&tall, &small, &giant}) sim->run();
  EXPECT_EQ(tall.get("seen.visible", other_body) + " " + tall.get("shot", other_body),
            "true nobody");
  EXPECT_EQ(small.get("seen.visible", other_body), "false");
  EXPECT_EQ(giant.get("seen.visible", other_body) + " " + giant.get("shot", other_body), "true #1");
}

TEST(Bodies, AKindWithNoLookIsDrawnAsItsBody) {
  const auto look_of = [](const std::string& body) {
    const Content content = game_of(with_kind(level_game("{}", ""), "thing", body));
    return content.game->find_kind("thing")->look.value();
  };
  const Look ogre = look_of("{ radius: 1.5, height: 4 }");
  EXPECT_EQ(ogre.shape, Look::Shape::Figure);
  EXPECT_EQ(ogre.size, point(3, 4, 3));
  const Look raft = look_of("{ box: [3, 1, 2] }");
  EXPECT_EQ(raft.shape, Look::Shape::Box);
  EXPECT_EQ(raft.size, point(3, 1, 2));
}

TEST(Bodies, GravityIsTheBodysOwn) {
  TestWorld sim = beside("[0, 20, 0]", "[5, 20, 0]", "{ gravity: 5 }");
  sim.run(29);
  EXPECT_NEAR(sim.position(hero).y.to_double(), 10, 0.001);
  EXPECT_NEAR(sim.position(other_body).y.to_double(), 17.5, 0.001);
}

TEST(Bodies, APickupFloatsAndSleeps) {
  TestWorld sim = beside("[0, 0, 0]", "[5, 0.3, 0]", "{ gravity: 0 }", "", far_rock);
  sim.run(60);
  EXPECT_EQ(sim.position(other_body), point(5, 0.3, 0));
  EXPECT_EQ(sim.wakes(other_body), 0);
}

TEST(Bodies, WhatFloatsFliesStraightToAPointButNotThroughAWall) {
  const std::string level = "{ boxes: { at: [0, 0, 5], size: [9, 9, 1] } }";
  TestWorld sim =
      beside("[9, 0, 0]", "[0, 1, 0]", "{ gravity: 0, height: 0.5 }", errand_runner, level);
  EXPECT_EQ(run_errand(sim, point(1, 6, 2), other_body), "There");
  EXPECT_LT(metres_between(sim.position(other_body), point(1, 6, 2)), 0.001);
  EXPECT_EQ(run_errand(sim, point(1, 6, 9), other_body), "Stuck");
}

TEST(SolidBodies, OneBlocksAPlayerAndIsNotShoved) {
  for (const char* level : {"{}", far_rock}) {
    for (const auto& [body, stop] : {std::pair{ogre_body, 3.1}, {"{ radius: 1.5 }", 12.0}}) {
      TestWorld sim = beside("[0, 0, 0]", "[0, 0, 5]", body, "", level);
      push(sim, hero, 0, 1);
      sim.run(60);
      EXPECT_NEAR(sim.position(hero).z.to_double(), stop, 0.001);
      EXPECT_EQ(sim.position(other_body), point(0, 0, 5));
    }
  }
}

TEST(SolidBodies, OneShovesASleepingPlayerAsideButNotATrap) {
  Files files = level_game(
      "{}",
      "spawn: [{ kind: player, at: [0.3, 0, 9] }, { kind: ogre }, { kind: npc, at: [0, 0, 5] }]");
  TestWorld sim{game_of(
      with_kind(files, "ogre", ogre_body, "\ndo: { move: { direction: [0, 0, 1], speed: 3 } }"))};
  for (int tick = 0; tick < 200; ++tick, sim.run())
    ASSERT_GT(length(place_on(sim)).to_double(), 1.898) << tick;
  EXPECT_NEAR(sim.position(hero).x.to_double(), 1.9, 0.01);
  EXPECT_EQ(sim.position(other_body).x, Fixed{});
  EXPECT_EQ(sim.position({3}), point(0, 0, 5));
}

TEST(SolidBodies, TwoThatMeetHeadOnStopAgainstEachOther) {
  const Files files =
      level_game("{}", "spawn: [{ kind: ogre, at: [0, 0, -5] }, { kind: ogre, at: [0, 0, 5] }]");
  TestWorld sim{game_of(
      with_kind(files, "ogre", ogre_body, "\ndo: { move: { direction: -home, speed: 4 } }"))};
  sim.run(90);
  EXPECT_NEAR(length(place_on(sim)).to_double(), 3, 0.001);
  EXPECT_NEAR(sim.position(hero).z.to_double(), -1.5, 0.14);
}

TEST(SolidBodies, NobodyStandsOnOnesHead) {
  TestWorld sim = beside("[0.2, 6, 0]", "[0, 0, 0]", ogre_body);
  sim.run(90);
  EXPECT_EQ(sim.position(hero).y, Fixed{});
  EXPECT_GT(length(place_on(sim)).to_double(), 1.899);
}

TEST(SolidBodies, AWalkerGoesRoundOneButGivesUpAtOneInADoor) {
  const std::string doorway =
      "{ width: 20, depth: 30, boxes: [{ at: [-6, 0, 0], size: [8, 3, 1] }, { at: [6, 0, 0], size: "
      "[8, 3, 1] }] }";
  for (const auto& [level, body, outcome] : {std::tuple{std::string{"{}"}, ogre_body, "There"},
                                             {far_rock, "{ box: [3, 2, 1], solid: true }", "There"},
                                             {doorway, ogre_body, "Stuck"}}) {
    const Files files =
        level_game(level, "spawn: [{ kind: npc, at: [0, 0, -8] }, { kind: thing }]", errand_runner);
    TestWorld sim{game_of(with_kind(files, "thing", body))};
    EXPECT_EQ(run_errand(sim, point(0, 0, 8)), outcome) << level;
  }
}

TEST(SolidBodies, ABoxStopsSightAndABlocksStateSwitchesIt) {
  Files files = level_game(
      "{}",
      "spawn: [{ kind: player }, { kind: thing, at: [0, 0, 3] }, { kind: npc, at: [0, 0, 6] }]",
      "\nsenses: { seen: { sight: { notices: player, range: 20 } } }");
  TestWorld sim{game_of(with_kind(files, "thing", "{ box: [4, 3, 1], solid: true }",
                                  "\nstates: { Whole: { blocks: true }, Broken: }"))};
  push(sim, hero, 0, 1);
  sim.run(30);
  EXPECT_EQ(sim.get("seen.visible", {3}), "false");
  EXPECT_EQ(sim.position(hero), point(0, 0, 2.1));
  sim.force("Broken", other_body);
  sim.run(2);
  EXPECT_EQ(sim.get("seen.visible", {3}), "true");
  EXPECT_GT(sim.position(hero).z.to_double(), 2.4);
}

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

TEST(Velocity, ADoorThatClosesStopsABodyThatCoastsInItsSleep) {
  Files files = level_game(
      "{ entities: { door: { kind: npc, at: [0, 0, 0], blocker: { size: [4, 3, 0.4] } } } }",
      "spawn: { kind: puck, at: [0, 0, -10], with: { velocity: [0, 0, 2] } }",
      "\nstates: { Open: { transitions: { after: 1s, to: Shut } }, Shut: { blocks: true } }");
  TestWorld sim{game_of(with_kind(files, "puck", "{ gravity: 0 }"))};
  sim.run(200);
  EXPECT_NEAR(sim.position(other_body).z.to_double(), -0.6, 0.001);
}

TEST(SolidBodies, AFollowerGivesUpAtOneInADoorWhileItsTargetOrItsSpeedChanges) {
  const std::string doorway =
      "{ width: 20, depth: 30, boxes: [{ at: [-6, 0, 0], size: [8, 3, 1] }, { at: [6, 0, 0], size: "
      "[8, 3, 1] }] }";
  for (const char* pursuit : {"target: 'vector(5 * sin(time * 180), 0, 8)', speed: 4",
                              "target: [0, 0, 8], speed: 4 + time / 10"}) {
    const Files files = level_game(
        doorway, "spawn: [{ kind: npc, at: [0, 0, -8] }, { kind: ogre }]",
        fmt::format("\nstates: {{ Going: {{ do: {{ follow: {{ {}, once: true }} }}, transitions: "
                    "{{ to: Stuck, when: failed }} }}, Stuck: }}",
                    pursuit));
    TestWorld sim{game_of(with_kind(files, "ogre", ogre_body))};
    sim.run(300);
    EXPECT_EQ(sim.state(), "Stuck") << pursuit;
  }
}

TEST(SolidBodies, WhatFloatsKeepsFollowingOneThatItCannotEnter) {
  const Files files = level_game(
      "{}", "spawn: [{ kind: npc, at: [0, 0, -5] }, { kind: ogre }]",
      "\nstates: { Going: { do: { follow: { target: [0, 0, 0], speed: 4 } }, transitions: { to: "
      "Stuck, when: failed } }, Stuck: }");
  TestWorld sim{game_of(with_kind(with_body(files, "npc", "{ gravity: 0 }"), "ogre", ogre_body))};
  sim.run(300);
  EXPECT_EQ(sim.state(), "Going");
}

TEST(SolidBodies, ADoorThatIsAlsoSolidIsAlwaysInView) {
  const auto is_always_in_view = [](const std::string& level) {
    const Files files = with_kind(level_game(level, ""), "door", "{ solid: true }",
                                  "\nstates: { Shut: { blocks: true }, Open: }");
    return game_of(files).game->find_kind("door")->always_in_view;
  };
  EXPECT_TRUE(
      is_always_in_view("{ entities: { a: { kind: door, blocker: { size: [4, 3, 1] } } } }"));
  EXPECT_FALSE(is_always_in_view("{}"));
}

TEST(Bodies, APropNeedsNoNavmeshButCannotBePutInsideASolid) {
  const auto with_crate_at = [](const std::string& place) {
    return with_kind(level_game(far_rock, "spawn: { kind: crate, at: " + place + " }"), "crate",
                     "{ box: [0.5, 0.5, 0.5], solid: true }");
  };
  EXPECT_EQ(game_of(with_crate_at("[25, 1, 25]")).game->find_kind("crate")->navmesh, nullptr);
  EXPECT_THAT(errors_of(with_crate_at("[25, 0, 25]")), testing::HasSubstr("is inside a solid"));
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

TEST(SolidBodies, AWalkerGoesRoundTheSideOfOneThatIsNotAgainstAWall) {
  for (const double z : {-0.8, -1.5}) {
    const Files files = level_game(
        "{ boxes: { at: [0, 0, 0], size: [30, 5, 0.4] } }",
        fmt::format("spawn: [{{ kind: npc, at: [-5, 0, {}] }}, {{ kind: ogre, at: [0, 0, -1.8] }}]",
                    z),
        errand_runner);
    TestWorld sim{game_of(with_kind(files, "ogre", ogre_body), {{"npc.pace", "2"}})};
    EXPECT_EQ(run_errand(sim, point(5, 0, z)), "There") << z;
  }
}

TEST(Bodies, ABlastStopsAtACeilingThatIsLowerThanTheUsualStep) {
  const Files files = level_game(
      "{ boxes: { at: [0, 0.35, 0], size: [20, 0.05, 20] } }",
      "spawn: [{ kind: npc }, { kind: npc, at: [3, 0, 0] }, { kind: npc, at: [1, 0.4, 0] }]",
      "\nvariables: { near: entity }\nupdate: { find: { sphere: 8, nearest: near } }");
  TestWorld sim{game_of(with_body(files, "npc", "{ radius: 0.1, height: 0.3 }"))};
  sim.run();
  EXPECT_EQ(sim.get("near"), "#2");
}

TEST(SolidBodies, AWalkerGoesRoundARowOfBoxes) {
  const Files files = level_game("{}",
                                 "spawn: [{ kind: npc, at: [0.1, 0, -5] }, { kind: crate, at: [-1, "
                                 "0, 0] }, { kind: crate, at: [1, 0, 0] }]",
                                 errand_runner);
  TestWorld sim{game_of(with_kind(files, "crate", "{ box: [2, 2, 2], solid: true }"))};
  EXPECT_EQ(run_errand(sim, point(0, 0, 5)), "There");
}

TEST(SolidBodies, TwoOnOneSpotCanLeaveItAnyWay) {
  TestWorld sim{game_of(with_body(level_game("{}", "spawn: { kind: player, count: 2 }"), "player",
                                  "{ solid: true }"))};
  push(sim, hero, 0, -1);
  sim.run(10);
  EXPECT_EQ(sim.position(hero), point(0, 0, -2));
}

TEST(Velocity, AFloatingWalkerThatIsKnockedStillArrives) {
  const std::string drone = std::string{errand_runner} + "\nenter: { impulse: [2, 1, 0] }";
  TestWorld sim = beside("[9, 0, 0]", "[0, 1, 0]", "{ gravity: 0 }", drone);
  EXPECT_EQ(run_errand(sim, point(0, 3, 20), other_body), "There");
}

TEST(Velocity, ALeapKeepsTheSpeedOfARunThatEndsAndCancelsAnEarlierImpulse) {
  TestWorld sim{R"(
states:
  Running:
    do: { move: { direction: [1, 0, 0], speed: 6 } }
    transitions: { event: leap, to: Leaping, run: { set: { velocity: [6, 8, 0] } } }
  Leaping:
    transitions: { event: brace, run: [{ impulse: [5, 0, 0] }, { set: { velocity: [0, 0, 0] } }] })"};
  sim.run(4);
  sim.handle("leap");
  sim.run(9);
  EXPECT_EQ(sim.position().x, Fixed::from_int(3));
  sim.run(60);
  const Vec3 rest = sim.position();
  sim.handle("brace");
  sim.run(10);
  EXPECT_EQ(sim.position(), rest);
}

TEST(Velocity, ABodyThatAWallHasFreedOfItsPushWalksOn) {
  TestWorld sim{game_of(level_game(
      "{ boxes: { at: [0, 0, 1.4], size: [9, 3, 2] } }", "spawn: { kind: npc }",
      "\nenter: { impulse: [0, 0, 9] }\ndo: { move: { direction: [0, 0, -1], speed: 3 } }"))};
  sim.run(10);
  EXPECT_EQ(sim.position(), point(0, 0, -1));
}

constexpr const char* tumbler = R"(
variables: { seen: vector }
update: { set: { seen: velocity } }
transitions:
  - { event: boost, run: { set: { velocity: 'vector(velocity.x, 10, velocity.z)' } } }
  - { event: cut, run: { set: { velocity.y: velocity.y / 2 } } }
  - { event: dash, to: Dashing, run: { set: { velocity: [0, 0, 12] } } }
states:
  Running: { do: { move: { direction: [1, 0, 0], speed: 3 } } }
  Dashing:)";

TEST(Velocity, ADoubleJumpAndAShortHopLeaveTheRunAsItIs) {
  TestWorld sim{tumbler};
  sim.run(3);
  EXPECT_EQ(sim.get("seen"), "[3, 0, 0]");
  for (int jumps = 1; jumps <= 2; ++jumps) {
    sim.handle("boost");
    sim.run(14);
    EXPECT_NEAR(sim.position().y.to_double(), 2.5 * jumps, 0.001);
  }
  sim.handle("boost");
  sim.handle("cut");
  sim.run(6);
  EXPECT_NEAR(sim.position().y.to_double(), 5.322 + 0.544, 0.01);
  EXPECT_NEAR(sim.position().x.to_double(), 0.1 * static_cast<double>(sim.now() + 1), 0.001);
}

TEST(Velocity, WhatIsSetIsTheWholeVelocityWhateverSteeredTheBody) {
  TestWorld sim{tumbler};
  sim.run(3);
  const Vec3 before = sim.position();
  sim.handle("dash");
  EXPECT_EQ(sim.position() - before, point(0, 0, 0.4));
  sim.run(30);
  EXPECT_EQ(sim.get("seen"), "[0, 0, 0]");
}

TEST(Velocity, ASpawnedBodyCanBeGivenOneAndOthersCanReadIt) {
  const Files files = level_game(
      "{}", "spawn: [{ kind: npc }, { kind: puck, at: [0, 1, 0], with: { velocity: [3, 6, 0] } }]",
      "\nsenses: { puck: { sight: { notices: puck, range: 50 } } }\nvariables: { seen: vector }"
      "\nupdate: { set: { seen: puck.velocity } }");
  TestWorld sim{game_of(with_kind(files, "puck", "{ gravity: 0 }"))};
  sim.run(29);
  EXPECT_EQ(sim.position(other_body), point(3, 7, 0));
  EXPECT_EQ(sim.get("seen"), "[3, 6, 0]");
}

TEST(Velocity, AVariableOfThatNameIsStillAVariable) {
  TestWorld sim{
      "\nvariables: { velocity: float, me: entity, sum: float }\nenter: { set: { velocity: 2, "
      "me: self, sum: velocity + self.velocity + me.velocity } }"};
  EXPECT_EQ(sim.get("sum"), "6");
  EXPECT_EQ(sim.position(), Vec3{});
}

TEST(Bodies, AReloadThatChangesABodyPlansItsPathsAgain) {
  const std::string level =
      "{ width: 30, depth: 30, boxes: [{ at: [-5, 0, 0], size: [8, 3, 1] }, { at: [5, 0, 0], "
      "size: [8, 3, 1] }] }";
  const Files files =
      level_game(level, "spawn: { kind: npc, at: [0, 0, -8], with: { goal: [0, 0, 8] } }",
                 std::string{errand_runner} + "\ninitial: Going");
  const Content small = game_of(files);
  const Content large = game_of(with_body(files, "npc", "{ radius: 1.2 }"));
  World world{*small.game};
  world.step(std::array{Command{Reload{.game = large.game}}});
  while (world.now().number < 400) world.step();
  EXPECT_LT(
      metres_between(world.inspect(*world.population().find(hero)).position(), point(0, 0, 8)),
      0.2);
}

TEST(Bodies, MistakesAreNamed) {
  const auto errors = [](const std::string& body) {
    return errors_of(with_body(level_game("{}", ""), "npc", body));
  };
  using testing::HasSubstr;
  EXPECT_THAT(errors("{ box: [1, 1, 1], radius: 2 }"),
              HasSubstr(R"(a "box" gives the whole size; remove "radius")"));
  EXPECT_THAT(errors("{ height: 0.4, step: 0.45 }"),
              HasSubstr("step must be less than its height"));
  EXPECT_THAT(errors("{ one_way: true }"), HasSubstr(R"(only a solid "box" can be one-way)"));
  EXPECT_THAT(errors("{ slope: 90 }"), HasSubstr("85"));
  EXPECT_THAT(errors("{ links: ladders }"), HasSubstr(R"(did you mean "ladder")"));
}

}  // namespace
}  // namespace statecast::test
