// Timers on transitions, and how rarely they wake a machine.
#include <gtest/gtest.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

TEST(Timing, AfterRoundsUpToATickAndWakesOnce) {
  TestWorld sim{R"(
states:
  A: { transitions: { to: B, after: 50ms } }
  B: { transitions: { to: C, after: 1min } }
  C:)"};
  sim.run(2000);
  EXPECT_EQ(sim.take_log(), "A@0 B@2 C@1802");
  EXPECT_EQ(sim.wakes(), 2);
}

TEST(Timing, ForStartsAgainWhenItsConditionBreaks) {
  TestWorld sim{R"(
variables: { quiet: { type: bool, initial: true } }
states: { Alert: { transitions: { to: Calm, when: quiet, for: 10 ticks } }, Calm: })"};
  sim.run_to(8);
  sim.set("quiet", 0);
  sim.run();
  sim.set("quiet", 1);
  sim.run(30);
  EXPECT_EQ(sim.take_log(), "Alert@0 Calm@20");
}

TEST(Timing, EveryCountsFromEntry) {
  TestWorld sim{R"(
transitions:
  - { every: 10 ticks, run: { emit: beat } }
  - { after: 3 ticks, every: 20 ticks, run: { emit: offbeat } }
  - { after: 5 ticks, run: { emit: once } })"};
  sim.run(29);
  EXPECT_EQ(sim.take_log(), "offbeat@3 once@5 beat@10 beat@20 offbeat@23");
  EXPECT_EQ(sim.wakes(), 5);
}

TEST(Timing, ACooldownOutlastsItsState) {
  TestWorld sim{R"(
states:
  Attack: { transitions: [{ cooldown: 20 ticks, run: { emit: strike } }, { event: away, to: Chase }] }
  Chase: { transitions: { to: Attack, after: 1 tick } })"};
  sim.run(4);
  sim.handle("away");
  sim.run_to(45);
  EXPECT_EQ(sim.take_log(), "Attack@0 strike@0 Chase@5 Attack@6 strike@20 strike@40");
}

TEST(Timing, AConditionThatHeldOnlyWhileAStateWasLockedIsForgotten) {
  TestWorld sim{R"(
variables: { afraid: bool }
states: { Attack: { min_time: 30 ticks, transitions: { to: Flee, when: afraid } }, Flee: })"};
  sim.run_to(9);
  sim.set("afraid", 1);
  sim.run_to(25);
  sim.set("afraid", 0);
  sim.run_to(60);
  EXPECT_EQ(sim.state(), "Attack");
}

const char* const dodging = R"(
variables: { bored: bool, dead: bool }
states:
  Combat:
    exit: { emit: left_Combat }
    transitions: [{ to: Idle, when: bored }, { to: Dead, when: dead, force: true }]
    states:
      Dodge: { min_time: 12 ticks, exit: { emit: left_Dodge } }
  Idle:
  Dead:)";

TEST(Timing, AParentWaitsForALockedChild) {
  TestWorld sim{dodging};
  sim.run_to(2);
  sim.set("bored", 1);
  sim.run_to(20);
  EXPECT_EQ(sim.take_log(), "Dodge@0 Idle@12 left_Dodge@12 left_Combat@12");
}

TEST(Timing, AForcedTransitionCutsOffALockedChild) {
  TestWorld sim{dodging};
  sim.run_to(2);
  sim.set("bored", 1);
  sim.run_to(4);
  sim.set("dead", 1);
  sim.run_to(20);
  EXPECT_EQ(sim.take_log(), "Dodge@0 Dead@5 left_Dodge@5 left_Combat@5");
}

TEST(Timing, SlowChecksAreSpreadOverEntities) {
  Files files = alone(
      "\nstates: { A: { transitions: { to: B, when: time > 0, check_every: 4 ticks } }, B: }");
  files["game.yaml"] = "{ game: test, kinds: { it: it.yaml }, spawn: { kind: it, count: 40 } }";
  TestWorld sim{game_of(files)};
  for (int tick = 1; tick <= 4; ++tick) {
    sim.run();
    EXPECT_EQ(sim.world().changes().transitions, 10);
  }
}

TEST(Timing, DelayedEventsKeepTheirOrderWithinATickAndCanBeCancelled) {
  TestWorld sim{R"(
enter:
  - send: { event: b, delay: 20ms }
  - send: { event: a, delay: 10ms }
  - send: { event: c, delay: 1s, id: fuse }
  - send: { event: d, delay: 2s }
transitions:
  - { event: a, run: { emit: a } }
  - { event: b, run: [{ emit: b }, { cancel: fuse }] }
  - { event: c, run: { emit: c } }
  - { event: d, run: { emit: d } })"};
  sim.run(90);
  EXPECT_EQ(sim.take_log(), "a@1 b@1 d@60");
  EXPECT_EQ(sim.wakes(), 2);
}

}  // namespace
}  // namespace statecast::test
