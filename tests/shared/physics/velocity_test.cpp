// Reading and setting a body's velocity.
#include <gmock/gmock.h>

#include "support/bodies.h"

namespace statecast::test::bodies {
namespace {

TEST(Velocity, ADoorThatClosesStopsABodyThatCoastsInItsSleep) {
  Files files = level_game(
      "{ entities: { door: { kind: npc, at: [0, 0, 0], blocker: { size: [4, 3, 0.4] } } } }",
      "spawn: { kind: puck, at: [0, 0, -10], with: { velocity: [0, 0, 2] } }",
      "\nstates: { Open: { transitions: { after: 1s, to: Shut } }, Shut: { blocks: true } }");
  TestWorld sim{game_of(with_kind(files, "puck", "{ gravity: 0 }"))};
  sim.run(200);
  EXPECT_NEAR(sim.position(other_body).z.to_double(), -0.6, 0.001);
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

}  // namespace
}  // namespace statecast::test::bodies
