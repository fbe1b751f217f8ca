#include <gtest/gtest.h>

#include <set>

#include "support/test_world.h"

namespace statecast::test {
namespace {

TEST(Variables, ARateWakesTheMachineOnlyWhenItsConditionTurns) {
  TestWorld sim{R"(
variables: { stamina: { type: float, initial: 100, min: 0 } }
states:
  Run: { rates: { stamina: -20 }, transitions: { to: Rest, when: stamina < 10 } }
  Rest:)"};
  sim.run(30);
  EXPECT_EQ(sim.get("stamina"), "80");
  sim.run(200);
  EXPECT_EQ(sim.take_log(), "Run@0 Rest@136");
  EXPECT_EQ(sim.wakes(), 1);
}

TEST(Variables, RatesOfActiveStatesAddUpAndStopAtTheBounds) {
  TestWorld sim{R"(
variables: { heat: { type: float, max: 10 } }
rates: { heat: 1 }
states:
  Fire: { rates: { heat: 2 }, transitions: { to: Out, after: 1s } }
  Out:)"};
  sim.run(60);
  EXPECT_EQ(sim.get("heat"), "4");
  sim.run(300);
  EXPECT_EQ(sim.get("heat"), "10");
}

TEST(Variables, AVariableThatNothingWaitsOnWakesNobody) {
  TestWorld sim{R"(
variables: { heat: float }
rates: { heat: 1 }
states: { A: { transitions: { to: B, when: heat < 0 } }, B: })"};
  sim.run(100);
  EXPECT_EQ(sim.wakes(), 0);
}

TEST(Variables, HysteresisIgnoresWaveringBetweenItsThresholds) {
  TestWorld sim{R"(
variables:
  push: float
  moving: { type: bool, on_when: push > 0.2, off_when: push < 0.05 }
states:
  Idle: { transitions: { to: Walk, when: moving } }
  Walk: { transitions: { to: Idle, when: not moving } })"};
  for (const double push : {0.19, 0.21, 0.19, 0.06, 0.21, 0.04, 0.1}) {
    sim.set("push", push);
    sim.run();
  }
  EXPECT_EQ(sim.take_log(), "Idle@0 Walk@2 Idle@6");
}

TEST(Variables, ATriggerWaitsToBeUsedAndIsUsedOnce) {
  TestWorld sim{R"(
variables: { go: trigger }
states:
  Deaf: { transitions: { to: A, after: 5 ticks } }
  A: { transitions: { to: B, when: go } }
  B: { transitions: { to: C, when: go } }
  C:)"};
  sim.set("go", 1);
  sim.run(10);
  EXPECT_EQ(sim.take_log(), "Deaf@0 A@5 B@5");
}

TEST(Variables, ATriggerCanBeResetOnExit) {
  TestWorld sim{R"(
variables: { go: trigger }
states:
  Deaf: { exit: { reset: go }, transitions: { to: A, after: 5 ticks } }
  A: { transitions: { to: B, when: go } }
  B:)"};
  sim.set("go", 1);
  sim.run(10);
  EXPECT_EQ(sim.state(), "A");
}

TEST(Variables, EachTypeHoldsItsValues) {
  TestWorld sim{R"(
variables:
  mood: { type: enum, choices: [calm, angry] }
  spot: { type: vector, initial: [1, 2, 3] }
  friend: entity
  name: text
  count: { type: int, min: 0, max: 3 }
enter:
  set: { mood: angry, spot: spot * 2, friend: self, name: "'守卫'", count: 9 })"};
  EXPECT_EQ(sim.get("mood"), "angry");
  EXPECT_EQ(sim.get("spot"), "[2, 4, 6]");
  EXPECT_EQ(sim.get("friend"), "#1");
  EXPECT_EQ(sim.get("name"), "'守卫'");
  EXPECT_EQ(sim.get("count"), "3");
}

TEST(Variables, UnusedStatesAndVariablesChangeNoHash) {
  const auto hash_of = [](const std::string& variables, const std::string& states) {
    TestWorld sim{
        "\nvariables: { " + variables + "n: int }\ninitial: A\nstates: { " + states +
        R"(A: { transitions: { every: 1 tick, run: { set: { n: 'random_int(0, 99)' } } } } })"};
    sim.run(5);
    return sim.world().changes().hash;
  };
  EXPECT_EQ(hash_of("", ""), hash_of("extra: vector, ", "Extra: { states: { Deeper: } }, "));
  EXPECT_NE(hash_of("", ""), hash_of("extra: { type: int, initial: 1 }, ", ""));
}

TEST(Variables, RandomGivesAFloatAndRandomIntAWholeNumber) {
  TestWorld sim{R"(
variables: { share: float, die: int }
update: { set: { share: 'random(0, 1)', die: 'random_int(1, 3)' } })"};
  std::set<std::string> shares;
  std::set<std::string> dice;
  for (int i = 0; i < 40; ++i, sim.run()) {
    shares.insert(sim.get("share"));
    dice.insert(sim.get("die"));
  }
  EXPECT_GT(shares.size(), 30U);
  EXPECT_EQ(dice, (std::set<std::string>{"1", "2", "3"}));
}

TEST(Variables, ARateIsReadAfterTheEnterActions) {
  TestWorld sim{"\nvariables: { x: float, r: float }\nenter: { set: { r: 6 } }\nrates: { x: r }"};
  sim.run(30);
  EXPECT_EQ(sim.get("x"), "6");
}

}  // namespace
}  // namespace statecast::test
