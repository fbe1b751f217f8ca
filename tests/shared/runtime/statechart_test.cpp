// Which transitions are taken, and in what order things happen. The SCXML cases cover the standard;
// these cover what we add to it.
#include <gmock/gmock.h>

#include "support/stage.h"

namespace statecast::test {
namespace {

TEST(Statechart, ExitsThenTransitionActionsThenEntriesThenUpdates) {
  Stage stage{R"(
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
  stage.take_story();
  stage.handle("go");
  stage.run();
  EXPECT_EQ(stage.take_story(),
            "B1@1 exit_A1@1 exit_A@1 between@1 enter_B@1 enter_B1@1 update_B@1 update_B@2");
}

TEST(Statechart, TheHighestPriorityWinsAndTiesGoToTheInnermostThenTheFirst) {
  const auto winner = [](int outer, int first, int second) {
    Stage stage{fmt::format(R"(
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
    stage.handle("go");
    return stage.state();
  };
  EXPECT_EQ(winner(0, 0, 0), "First");
  EXPECT_EQ(winner(0, 0, 1), "Second");
  EXPECT_EQ(winner(2, 0, 1), "Outer");
  EXPECT_EQ(winner(0, -1, -1), "Outer");
}

TEST(Statechart, PriorityDecidesBetweenRegions) {
  Stage stage{R"(
states:
  Both:
    parallel: true
    states:
      Left: { transitions: { event: go, to: Low } }
      Right: { transitions: { event: go, to: High, priority: 1 } }
  Low:
  High:)"};
  stage.handle("go");
  EXPECT_EQ(stage.state(), "High");
}

TEST(Statechart, ATransitionFromAnyStateDoesNotReenterUnlessAsked) {
  Stage stage{R"(
variables: { hurt: bool }
transitions:
  - { to: Hurt, when: hurt }
  - { to: Hurt, event: again, reenter: true }
  - { to: Hurt, event: same }
states: { Fine:, Hurt: })"};
  stage.set("hurt", 1);
  stage.run(3);
  stage.handle("same");
  stage.handle("again");
  EXPECT_EQ(stage.take_story(), "Fine@0 Hurt@1 Hurt@5");
}

TEST(Statechart, ARegionIsLeftAloneByATransitionInsideItsNeighbour) {
  Stage stage{R"(
parallel: true
states:
  Legs:
    transitions: { event: trip, to: Down }
    states: { Up:, Down: }
  Arms:
    states: { Idle: })"};
  stage.take_story();
  stage.handle("trip");
  EXPECT_EQ(stage.take_story(), "Down@1");
  EXPECT_EQ(stage.state(), "Down Idle");
}

TEST(Statechart, DeepHistoryReturnsToTheLeafAndShallowToTheChild) {
  Stage stage{R"(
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
  for (const char* event : {"next", "pause", "deep", "pause", "shallow"}) stage.handle(event);
  EXPECT_EQ(stage.take_story(), "Start@0 Leg2@1 Paused@2 Leg2@3 Paused@4 Leg1@5");
}

TEST(Statechart, RaisedEventsComeBeforeThoseFromOutside) {
  Stage stage{R"(
transitions:
  - { event: first, run: [{ send: sent }, { raise: raised }] }
  - { event: raised, run: { emit: raised } }
  - { event: second, run: { emit: second } }
  - { event: sent, run: { emit: sent } })"};
  stage.send("first");
  stage.handle("second");
  EXPECT_EQ(stage.take_story(), "raised@1 second@1 sent@1");
}

TEST(Statechart, AStateIsDoneWhenItReachesAFinalChild) {
  Stage stage{R"(
states:
  Job:
    transitions: { to: Rest, when: done }
    states:
      Busy: { transitions: { to: Finished, after: 2 ticks } }
      Finished: { final: true }
  Rest:)"};
  stage.run(3);
  EXPECT_EQ(stage.take_story(), "Busy@0 Finished@2 Rest@2");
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
    Stage stage{game_of(alone(yaml)), seed};
    stage.run(400);
    EXPECT_EQ(stage.number("rare") + stage.number("often"), 400);
    EXPECT_NEAR(stage.number("rare"), 100, 30);
    return stage.take_story();
  };
  EXPECT_EQ(story(1), story(1));
  EXPECT_NE(story(1), story(2));
}

TEST(Statechart, AParentsConditionsReadAsIfAndElseIf) {
  Stage stage{R"(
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
  stage.run(110);
  EXPECT_EQ(stage.take_story(), "One@0 Rage@0 Pant@5 Two@100");
  EXPECT_EQ(stage.wakes(), 2);
}

TEST(Statechart, AConditionThatStillHoldsBarsOnlyWhatItWouldUndo) {
  const auto after_death = [](const std::string& way_out) {
    Stage stage{fmt::format(R"(
variables: {{ hp: float, dead: bool }}
states:
  Alive:
    transitions: [{{ to: Flee, when: hp < 30 }}, {{ when: dead, {} }}]
    states: {{ Calm:, Flee: {{ states: {{ Run:, Crawl: }} }}, Down: }}
  Dead:)",
                            way_out)};
    stage.run();
    stage.take_story();
    stage.set("dead", 1);
    stage.run();
    return stage.take_story();
  };
  EXPECT_EQ(after_death("to: Down"), "");
  EXPECT_EQ(after_death("to: Dead"), "Dead@2");
  EXPECT_EQ(after_death("to: Crawl"), "Crawl@2");
  EXPECT_EQ(after_death("to: Down, priority: 1"), "Down@2");
}

TEST(Statechart, ReenterRestartsItsTargetAloneAndInternalAllInsideItsSource) {
  Stage stage{R"(
transitions: [{ event: hit, to: Flinch, reenter: true }, { event: all, to: Flinch, internal: true }]
states:
  Both: { parallel: true, states: { Arms: { states: { Idle:, Flinch: } }, Legs: { states: { Stand: } } } })"};
  stage.take_story();
  for (const char* event : {"hit", "hit", "all"}) stage.handle(event);
  EXPECT_EQ(stage.take_story(), "Flinch@1 Flinch@2 Flinch@3 Stand@3");
}

TEST(Statechart, ATransitionIntoAnotherRegionLeavesItsOwnAloneAndItsTimerGoesOffOnce) {
  Stage stage{R"(
parallel: true
states:
  Head: { states: { Watch: { transitions: { after: 2 ticks, to: Step } } } }
  Legs: { states: { Stand:, Step: { transitions: { after: 1 tick, to: Stand } } } })"};
  stage.run(8);
  EXPECT_EQ(stage.take_story(), "Watch@0 Stand@0 Step@2 Stand@3");
}

TEST(Statechart, TransitionsAreTriedByPriorityAndThenFromTheInsideOut) {
  const Stage stage{R"(
transitions: [{ event: a, priority: -1 }, { event: b, priority: 2 }, { event: c }]
states:
  Outer:
    transitions: [{ event: d }, { event: e, priority: 3 }, { event: f, priority: -2 }]
    states:
      Inner: { transitions: [{ event: g }, { event: h, priority: 2 }, { event: i }] })"};
  const Game& game = stage.world().game();
  std::string order;
  for (const Transition* transition : game.kinds[0].behaviour.states.back().candidates)
    order += game.events[transition->events.front()].name.text;
  EXPECT_EQ(order, "ehbgidcaf");
}

}  // namespace
}  // namespace statecast::test
