// Which transitions are taken, and in what order things happen. The SCXML cases cover the standard;
// these cover what we add to it.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

TEST(Statechart, ExitsThenTransitionActionsThenEntriesThenUpdates) {
  TestWorld sim{R"(
states:
  A:
    exit: { emit: exit_A }
    states:
      A1: { exit: { emit: exit_A1 }, transitions: { event: go, to: B, run: { emit: between } } }
  B:
    enter: { emit: enter_B }
    update: { emit: update_B }
    states:
      B1: { enter: { emit: enter_B1 } })"};
  sim.take_log();
  sim.handle("go");
  sim.run();
  EXPECT_EQ(sim.take_log(),
            "B1@1 exit_A1@1 exit_A@1 between@1 enter_B@1 enter_B1@1 update_B@1 update_B@2");
}

TEST(Statechart, TheHighestPriorityWinsAndTiesGoToTheInnermostThenTheFirst) {
  const auto winner = [](int outer, int first, int second) {
    TestWorld sim{fmt::format(R"(
states:
  Parent:
    transitions: {{ event: go, to: Outer, priority: {} }}
    states:
      Child:
        transitions: [{{ event: go, to: First, priority: {} }}, {{ event: go, to: Second, priority: {} }}]
  Outer:
  First:
  Second:)",
                              outer, first, second)};
    sim.handle("go");
    return sim.state();
  };
  EXPECT_EQ(winner(0, 0, 0), "First");
  EXPECT_EQ(winner(0, 0, 1), "Second");
  EXPECT_EQ(winner(2, 0, 1), "Outer");
  EXPECT_EQ(winner(0, -1, -1), "Outer");
}

TEST(Statechart, PriorityDecidesBetweenRegions) {
  TestWorld sim{R"(
states:
  Both:
    parallel: true
    states:
      Left: { transitions: { event: go, to: Low } }
      Right: { transitions: { event: go, to: High, priority: 1 } }
  Low:
  High:)"};
  sim.handle("go");
  EXPECT_EQ(sim.state(), "High");
}

TEST(Statechart, ATransitionFromAnyStateDoesNotReenterUnlessAsked) {
  TestWorld sim{R"(
variables: { hurt: bool }
transitions:
  - { to: Hurt, when: hurt }
  - { to: Hurt, event: again, reenter: true }
  - { to: Hurt, event: same }
states: { Fine:, Hurt: })"};
  sim.set("hurt", 1);
  sim.run(3);
  sim.handle("same");
  sim.handle("again");
  EXPECT_EQ(sim.take_log(), "Fine@0 Hurt@1 Hurt@5");
}

TEST(Statechart, ARegionIsLeftAloneByATransitionInsideItsNeighbour) {
  TestWorld sim{R"(
parallel: true
states:
  Legs:
    transitions: { event: trip, to: Down }
    states: { Up:, Down: }
  Arms:
    states: { Idle: })"};
  sim.take_log();
  sim.handle("trip");
  EXPECT_EQ(sim.take_log(), "Down@1");
  EXPECT_EQ(sim.state(), "Down Idle");
}

TEST(Statechart, DeepHistoryReturnsToTheLeafAndShallowToTheChild) {
  TestWorld sim{R"(
states:
  Work:
    transitions: { event: pause, to: Paused }
    states:
      Deep: { history: deep }
      Shallow: { history: shallow }
      Start: { transitions: { event: next, to: Leg2 } }
      Patrol: { states: { Leg1:, Leg2: } }
  Paused:
    transitions: [{ event: deep, to: Deep }, { event: shallow, to: Shallow }])"};
  for (const char* event : {"next", "pause", "deep", "pause", "shallow"}) sim.handle(event);
  EXPECT_EQ(sim.take_log(), "Start@0 Leg2@1 Paused@2 Leg2@3 Paused@4 Leg1@5");
}

TEST(Statechart, RaisedEventsComeBeforeThoseFromOutside) {
  TestWorld sim{R"(
transitions:
  - { event: first, run: [{ send: sent }, { raise: raised }] }
  - { event: raised, run: { emit: raised } }
  - { event: second, run: { emit: second } }
  - { event: sent, run: { emit: sent } })"};
  sim.send("first");
  sim.handle("second");
  EXPECT_EQ(sim.take_log(), "raised@1 second@1 sent@1");
}

TEST(Statechart, AStateIsDoneWhenItReachesAFinalChild) {
  TestWorld sim{R"(
states:
  Job:
    transitions: { to: Rest, when: done }
    states:
      Busy: { transitions: { to: Finished, after: 2 ticks } }
      Finished: { final: true }
  Rest:)"};
  sim.run(3);
  EXPECT_EQ(sim.take_log(), "Busy@0 Finished@2 Rest@2");
}

TEST(Statechart, RandomChoiceFollowsItsWeightsAndItsSeed) {
  const std::string yaml = R"(
variables: { rare: int, often: int }
states:
  Pick: { transitions: { after: 1 tick, choose: { Rare: 1, Often: 3, Never: 0 } } }
  Rare: { transitions: { to: Pick, run: { set: { rare: rare + 1 } } } }
  Often: { transitions: { to: Pick, run: { set: { often: often + 1 } } } }
  Never:)";
  const auto story = [&](std::uint64_t seed) {
    TestWorld sim{game_of(alone(yaml)), seed};
    sim.run(400);
    EXPECT_EQ(sim.number("rare") + sim.number("often"), 400);
    EXPECT_NEAR(sim.number("rare"), 100, 30);
    return sim.take_log();
  };
  EXPECT_EQ(story(1), story(1));
  EXPECT_NE(story(1), story(2));
}

TEST(Statechart, AParentsConditionsReadAsIfAndElseIf) {
  TestWorld sim{R"(
variables: { hp: { type: float, initial: 10 } }
states:
  Fight:
    transitions: [{ to: Two, when: hp < 60 }, { to: Three, when: hp < 30, priority: 1 }]
    states:
      One:
      Two:
      Three:
        rates: { hp: 6 }
        states: { Rage: { transitions: { after: 5 ticks, to: Pant } }, Pant: })"};
  sim.run(110);
  EXPECT_EQ(sim.take_log(), "One@0 Rage@0 Pant@5 Two@100");
  EXPECT_EQ(sim.wakes(), 2);
}

TEST(Statechart, AConditionThatStillHoldsBarsOnlyWhatItWouldUndo) {
  const auto after_death = [](const std::string& way_out) {
    TestWorld sim{fmt::format(R"(
variables: {{ hp: float, dead: bool }}
states:
  Alive:
    transitions: [{{ to: Flee, when: hp < 30 }}, {{ when: dead, {} }}]
    states: {{ Calm:, Flee: {{ states: {{ Run:, Crawl: }} }}, Down: }}
  Dead:)",
                              way_out)};
    sim.run();
    sim.take_log();
    sim.set("dead", 1);
    sim.run();
    return sim.take_log();
  };
  EXPECT_EQ(after_death("to: Down"), "");
  EXPECT_EQ(after_death("to: Dead"), "Dead@2");
  EXPECT_EQ(after_death("to: Crawl"), "Crawl@2");
  EXPECT_EQ(after_death("to: Down, priority: 1"), "Down@2");
}

TEST(Statechart, ReenterRestartsItsTargetAloneAndInternalAllInsideItsSource) {
  TestWorld sim{R"(
transitions: [{ event: hit, to: Flinch, reenter: true }, { event: all, to: Flinch, internal: true }]
states:
  Both: { parallel: true, states: { Arms: { states: { Idle:, Flinch: } }, Legs: { states: { Stand: } } } })"};
  sim.take_log();
  for (const char* event : {"hit", "hit", "all"}) sim.handle(event);
  EXPECT_EQ(sim.take_log(), "Flinch@1 Flinch@2 Flinch@3 Stand@3");
}

TEST(Statechart, ATransitionIntoAnotherRegionLeavesItsOwnAloneAndItsTimerGoesOffOnce) {
  TestWorld sim{R"(
parallel: true
states:
  Head: { states: { Watch: { transitions: { after: 2 ticks, to: Step } } } }
  Legs: { states: { Stand:, Step: { transitions: { after: 1 tick, to: Stand } } } })"};
  sim.run(8);
  EXPECT_EQ(sim.take_log(), "Watch@0 Stand@0 Step@2 Stand@3");
}

TEST(Statechart, TransitionsAreTriedByPriorityAndThenFromTheInsideOut) {
  const TestWorld sim{R"(
transitions: [{ event: a, priority: -1 }, { event: b, priority: 2 }, { event: c }]
states:
  Outer:
    transitions: [{ event: d }, { event: e, priority: 3 }, { event: f, priority: -2 }]
    states:
      Inner: { transitions: [{ event: g }, { event: h, priority: 2 }, { event: i }] })"};
  const Game& game = sim.world().game();
  std::string order;
  for (const Transition* transition : game.kinds[0].behaviour.states.back().candidates)
    order += game.events[transition->events.front()].name.text;
  EXPECT_EQ(order, "ehbgidcaf");
}

}  // namespace
}  // namespace statecast::test
