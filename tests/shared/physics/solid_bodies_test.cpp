// Bodies that block others.
#include <gmock/gmock.h>

#include "support/bodies.h"

namespace statecast::test::bodies {
namespace {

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
  for (const auto& [level, body, outcome] : {std::tuple{std::string{"{}"}, ogre_body, "There"},
                                             {far_rock, "{ box: [3, 2, 1], solid: true }", "There"},
                                             {doorway(), ogre_body, "Stuck"}}) {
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

TEST(SolidBodies, AFollowerGivesUpAtOneInADoorWhileItsTargetOrItsSpeedChanges) {
  for (const char* pursuit : {"target: 'vector(5 * sin(time * 180), 0, 8)', speed: 4",
                              "target: [0, 0, 8], speed: 4 + time / 10"}) {
    const Files files = level_game(
        doorway(), "spawn: [{ kind: npc, at: [0, 0, -8] }, { kind: ogre }]",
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

/// A wall with a door at the origin, in which an ogre stands. The NPC is 4 m before it.
Files guarded_door(const std::string& npc, const std::string& ogre = "",
                   const std::string& more_level = "") {
  const std::string level = doorway(50, more_level);
  return with_kind(level_game(level, "spawn: [{ kind: npc, at: [0, 0, -4] }, { kind: ogre }]", npc),
                   "ogre", ogre_body, ogre);
}

TEST(SolidBodies, AWalkThatOneHoldsUpFailsAfterAboutSixSeconds) {
  for (const char* body : {"{}", "{ solid: true }", "{ solid: true, radius: 0.8 }"}) {
    for (const char* pace : {"1", "4"}) {
      TestWorld sim{
          game_of(with_body(guarded_door(errand_runner), "npc", body), {{"npc.pace", pace}})};
      EXPECT_EQ(run_errand(sim, point(0, 0, 8)), "Stuck");
      EXPECT_GT(sim.now(), 4 * 30) << body << pace;
      EXPECT_LT(sim.now(), 15 * 30) << body << pace;
    }
  }
}

TEST(SolidBodies, AWaitAtOneIsNotHeldAgainstTheRestOfTheWalk) {
  const std::string leaves =
      "\nstates: { Here: { blocks: true, transitions: { after: 5s, to: Gone } }, Gone: }";
  const Files files = with_kind(
      guarded_door(
          errand_runner, leaves,
          "entities: { a: { kind: gate, at: [0, 0, 15], blocker: { size: [3, 3, 0.4] } } }"),
      "gate", "{}",
      "\nstates: { Open: { transitions: { after: 7s, to: Shut } }, Shut: { blocks: true } }");
  TestWorld walker{game_of(files)};
  EXPECT_EQ(run_errand(walker, point(0, 0, 20), other_body), "There");

  TestWorld follower{game_of(guarded_door(R"(
states:
  Going:
    do: { follow: { target: 'vector(0, 0, if(time < 5, 8, -4))', speed: 4, once: true } }
    transitions: { to: There, when: done }
  There:)"))};
  follower.run(200);
  EXPECT_EQ(follower.state(), "There");
}

TEST(SolidBodies, ABoxThatJumpsIsStoppedByOneThatOverhangsALedge) {
  Files files = level_game("{ boxes: { at: [0, 0, 2], size: [4, 1.5, 2] } }",
                           "spawn: [{ kind: player }, { kind: crate, at: [0, 1.5, 1.5] }]");
  files = with_body(files, "player", "{ box: [1, 1, 1], solid: true }");
  TestWorld sim{game_of(with_kind(files, "crate", "{ box: [4, 1, 4], solid: true }"))};
  sim.run(5);
  push(sim, hero, 0, 0, true);
  for (int tick = 0; tick < 20; ++tick, sim.run()) ASSERT_LE(sim.position().y.to_double(), 0.501);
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

}  // namespace
}  // namespace statecast::test::bodies
