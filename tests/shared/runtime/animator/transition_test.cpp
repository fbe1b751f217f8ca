// Which transition is taken, how it fades, what may interrupt it, and where it ends.
#include "support/animator_world.h"

namespace statecast::test {
namespace {

const std::string cast = R"(
parameters: { P: trigger, Q: trigger, R: trigger, S: trigger, On: bool, N: int, X: float }
clips: { A: { length: 2s }, B: { length: 2s }, C: { length: 2s }, D: { length: 2s }, E: { length: 2s } }
layers:
  Base:)";

TEST(AnimatorTransition, AnyStateComesFirstThenPriorityThenTheOrderWritten) {
  const auto winner = [](std::initializer_list<const char*> triggers) {
    AnimatorWorld sim{cast + R"(
    transitions: { to: E, when: S }
    states:
      A: { transitions: [{ to: B, when: P }, { to: C, when: Q }, { to: D, when: R, priority: 1 }] }
      B:
      C:
      D:
      E:)"};
    for (const char* trigger : triggers) sim.set(trigger, 1);
    return sim.play_to(1);
  };
  EXPECT_EQ(winner({"Q", "P"}), "B@1");
  EXPECT_EQ(winner({"P", "R"}), "D@1");
  EXPECT_EQ(winner({"P", "R", "S"}), "E@1");
}

TEST(AnimatorTransition, ALayerTakesOneATickAndNoneOnItsFirst) {
  AnimatorWorld sim{cast + R"(
    states:
      A: { transitions: { to: B, when: N == 0 } }
      B: { transitions: { to: C, when: X < 0.5 and not On } }
      C:)"};
  EXPECT_EQ(sim.playing(), "A");
  EXPECT_EQ(sim.play_to(9), "B@1 C@2");
}

TEST(AnimatorTransition, ATriggerWaitsToBeUsedAndEveryLayerSeesIt) {
  AnimatorWorld sim{cast + R"(
    states: { A: { transitions: { to: B, when: P and On } }, B: { transitions: { to: A, when: P } } }
  Upper:
    states: { A: { transitions: { to: C, when: P and On } }, C: })"};
  sim.put("P");
  sim.run(3);
  sim.set("On", 1);
  EXPECT_EQ(sim.play_to(20), "B@5");
  EXPECT_EQ(sim.playing(1), "C");
  EXPECT_EQ(sim.get("P"), "false");
}

TEST(AnimatorTransition, AFadeIsLinearOverItsExactDurationWhileBothStatesPlay) {
  AnimatorWorld sim{
      cast +
      "\n    states: { A: { transitions: { to: B, when: P, fade: 0.25s, offset: 0.5 } }, B: }"};
  sim.put("P");
  EXPECT_EQ(sim.pose(), "A 0.1 x1");
  sim.run(2);
  EXPECT_EQ(sim.pose(), "B 1.2 x0.8, A 0.3 x0.2");
  sim.run();
  EXPECT_EQ(sim.pose(), "B 1.3 x1");
}

TEST(AnimatorTransition, APercentageFadeIsOfTheTimeThatItsSourceTakes) {
  AnimatorWorld sim{
      cast + "\n    states: { A: { speed: 2, transitions: { to: B, when: P, fade: 50% } }, B: }"};
  sim.put("P");
  sim.run();
  EXPECT_EQ(sim.weight("B"), 0.2);
}

TEST(AnimatorTransition, AnOffsetCountsTowardsTheExitTime) {
  AnimatorWorld sim{cast + R"(
    states:
      A: { transitions: { to: B, exit_time: 0, offset: 0.5 } }
      B: { transitions: { to: C, exit_time: 0.75 } }
      C:)"};
  EXPECT_EQ(sim.play_to(30), "B@1 C@6");
}

TEST(AnimatorTransition, AnExitTimeThatAFadeHidHoldsAsTheFadeEnds) {
  const auto story = [](const std::string& way_in, const std::string& way_out) {
    AnimatorWorld sim{cast + "\n    states: { A: { transitions: { to: B, when: P, " + way_in +
                      " } }, B: { transitions: { to: C, " + way_out + " } }, C: }"};
    sim.set("P", 1);
    return sim.play_to(60);
  };
  EXPECT_EQ(story("fade: 3s", "exit_time: 1.1"), "B@1 C@31");
  EXPECT_EQ(story("fade: 0.5s", "exit_time: 0"), "B@1 C@6");
  EXPECT_EQ(story("fade: 0.5s", "exit_time: 0.1"), "B@1 C@6");
  EXPECT_EQ(story("fade: 0.5s", "exit_time: 0.5"), "B@1 C@11");
  EXPECT_EQ(story("fade: 0.5s, offset: 0.5", "exit_time: 0.1"), "B@1 C@13");
  // This fade hides nothing: the condition was tried at the crossing, and failed.
  EXPECT_EQ(story("fade: 0.5s, interrupted_by: destination", "exit_time: 0.1, when: time > 0.4"),
            "B@1 C@23");
}

TEST(AnimatorTransition, FromAnyStateRestartsAStateOnlyIfItMayReenter) {
  AnimatorWorld sim{cast + R"(
    transitions: [{ to: B, when: On }, { to: C, when: N == 1, reenter: true, fade: 1s }]
    states: { A: , B: , C: })"};
  sim.set("On", 1);
  EXPECT_EQ(sim.play_to(5), "B@1");
  sim.set("On", 0);
  sim.set("N", 1);
  EXPECT_EQ(sim.play_to(8), "C@6 C@7 C@8");
}

/// A fades to B over 10 ticks from tick 1, and `triggers` fire on tick 3.
std::string interrupted(const std::string& keys, std::initializer_list<const char*> triggers) {
  AnimatorWorld sim{cast + R"(
    transitions: { to: E, when: S }
    states:
      A:
        transitions:
          - { to: C, when: P }
          - { to: B, when: not On, fade: 1s, )" +
                    keys + R"( }
          - { to: E, when: Q }
      B: { transitions: { to: D, when: R } }
      C:
      D:
      E:)"};
  sim.run(2);
  for (const char* trigger : triggers) sim.set(trigger, 1);
  return sim.play_to(20);
}

TEST(Interruption, ByDefaultOnlyAnyStateCutsIn) {
  EXPECT_EQ(interrupted("", {"P", "Q", "R"}), "D@11");
  EXPECT_EQ(interrupted("", {"S"}), "E@3");
}

TEST(Interruption, TheFadeNamesWhoseTransitionsCountAndInWhichOrder) {
  EXPECT_EQ(interrupted("interrupted_by: source", {"P", "R"}), "C@3");
  EXPECT_EQ(interrupted("interrupted_by: source", {"R"}), "D@11");
  EXPECT_EQ(interrupted("interrupted_by: destination", {"P", "R"}), "D@3");
  EXPECT_EQ(interrupted("interrupted_by: source_then_destination", {"P", "R"}), "C@3");
  EXPECT_EQ(interrupted("interrupted_by: destination_then_source", {"P", "R"}), "D@3");
  EXPECT_EQ(interrupted("interrupted_by: destination_then_source", {"P"}), "C@3");
}

TEST(Interruption, InOrderTheSearchStopsAtTheTransitionThatIsFading) {
  EXPECT_EQ(interrupted("interrupted_by: source", {"Q"}), "");
  EXPECT_EQ(interrupted("interrupted_by: source, ordered: false", {"Q"}), "E@3");
  EXPECT_EQ(interrupted("interrupted_by: source_then_destination", {"R"}), "D@11");
  EXPECT_EQ(interrupted("interrupted_by: source_then_destination, ordered: false", {"R"}), "D@3");
}

TEST(Interruption, ALaterTransitionFromAnyStateWaitsForAnEarlierOnesFade) {
  AnimatorWorld sim{cast + R"(
    transitions: [{ to: B, when: P, fade: 1s }, { to: C, when: Q }]
    states: { A: , B: , C: })"};
  sim.put("P");
  sim.set("Q", 1);
  EXPECT_EQ(sim.play_to(20), "C@11");
}

TEST(Interruption, TheFirstSourceStaysTheSourceAndKeepsItsClock) {
  AnimatorWorld sim{cast + R"(
    states:
      A:
        transitions:
          - { to: D, exit_time: 0.4 }
          - { to: C, when: Q, fade: 1s, interrupted_by: source }
          - { to: B, when: P, fade: 1s, interrupted_by: source }
      B:
      C:
      D:)"};
  sim.put("P");
  sim.set("Q", 1);
  EXPECT_EQ(sim.play_to(20), "C@2 D@8");
}

TEST(Interruption, WithNoRoomLeftTheFaintestStateGivesUpItsShare) {
  AnimatorWorld sim{cast + R"(
    transitions:
      - { to: E, when: N == 4, fade: 1s }
      - { to: D, when: N == 3, fade: 1s }
      - { to: C, when: N == 2, fade: 1s }
      - { to: B, when: N == 1, fade: 1s }
    states: { A: , B: , C: , D: , E: })"};
  for (const auto& [n, ticks] : {std::pair{1, 4}, {2, 4}, {3, 0}, {4, 0}}) {
    sim.put("N", n);
    sim.run(ticks);
  }
  // D had 0.1, which goes to the strongest of C 0.45, A 0.225 and B 0.225.
  EXPECT_EQ(sim.pose(), "A 1.2 x0.225, C 0.6 x0.55, B 1.1 x0.225");
}

const std::string machines = cast + R"(
    states:
      A: { transitions: [{ to: Outer, when: P }, { to: Inner/D, when: Q }, { exit: true, when: S }] }
      Outer:
        entry: [{ to: C, when: N == 1 }, { to: Inner, when: R }]
        then: { to: A, when: On }
        transitions: { to: E, when: X > 0 }
        states:
          B: { transitions: { exit: true, when: P } }
          C:
          Inner:
            entry: { to: C, when: N == 2 }
            then: { exit: true, when: N == 3 }
            states: { C: , D: { transitions: { exit: true, when: P } } }
      E:)";

TEST(AnimatorMachine, IsEnteredByItsFirstBranchThatHoldsOrElseAtItsInitialState) {
  const auto entered = [](int n, bool trigger) {
    AnimatorWorld sim{machines};
    sim.set("N", n);
    sim.set("R", trigger ? 1 : 0);
    sim.put("P");
    return sim.playing() + " " + sim.get("R");
  };
  EXPECT_EQ(entered(0, false), "Outer/B false");
  EXPECT_EQ(entered(1, true), "Outer/C true");
  EXPECT_EQ(entered(2, true), "Outer/Inner/C false");
}

TEST(AnimatorMachine, AnExitLeadsOnThroughItsParentsWithinOneTick) {
  const auto left_to = [](int n, bool on) {
    AnimatorWorld sim{machines};
    sim.set("N", 2);
    sim.put("Q");
    EXPECT_EQ(sim.playing(), "Outer/Inner/D");
    sim.set("N", n);
    sim.set("On", on ? 1 : 0);
    sim.put("P");
    return sim.playing();
  };
  EXPECT_EQ(left_to(1, true), "Outer/C");
  EXPECT_EQ(left_to(3, true), "A");
  EXPECT_EQ(left_to(3, false), "A");
  EXPECT_EQ(left_to(0, false), "Outer/B");
}

TEST(AnimatorMachine, ExitingTheLayerStartsItAgain) {
  AnimatorWorld sim{machines};
  sim.run(3);
  sim.set("S", 1);
  EXPECT_EQ(sim.play_to(9), "A@4");
}

TEST(AnimatorMachine, ItsOwnTransitionsApplyOnlyInsideIt) {
  AnimatorWorld sim{machines};
  sim.set("X", 1);
  EXPECT_EQ(sim.play_to(3), "");
  sim.set("Q", 1);
  EXPECT_EQ(sim.play_to(9), "Outer/Inner/D@4 E@5");
}

TEST(AnimatorMachine, BranchesThatGoRoundInCirclesEndAtTheLayersInitialState) {
  AnimatorWorld sim{cast + R"(
    initial: B
    entry: { to: A, when: not On }
    states:
      A: { transitions: { to: Loop, when: P } }
      B:
      Loop: { entry: { exit: true }, then: { to: Loop }, states: { C: } })"};
  EXPECT_EQ(sim.playing(), "A");
  sim.put("P");
  EXPECT_EQ(sim.playing(), "B");
}

TEST(AnimatorMachine, ASleeperWakesWhenAnEntryWouldPickAnotherState) {
  AnimatorWorld sim{cast + R"(
    transitions: { to: Pick, when: not On }
    states: { Pick: { entry: { to: B, when: time >= 5 }, states: { A: , B: } } })"};
  EXPECT_EQ(sim.play_to(100), "Pick/B@50");
  EXPECT_EQ(sim.wakes(), 1);
}

TEST(AnimatorLayer, ASyncedOnePlaysItsOwnMotionsOnItsSourcesClock) {
  const auto layers = [](const char* timing) {
    return fmt::format(R"(
clips: {{ Walk: {{ length: 1s }}, Limp: {{ length: 3s }}, Stop: {{ length: 1s }} }}
layers:
  Base: {{ states: {{ Walk: {{ transitions: {{ to: Stop, exit_time: 1 }} }}, Stop: }} }}
  Hurt: {{ sync: Base, weight: 0.5, timing: {}, motions: {{ Walk: {{ clip: Limp }} }} }})",
                       timing);
  };
  AnimatorWorld stretched{layers("false")};
  stretched.run(5);
  EXPECT_EQ(stretched.pose(1), "Limp 1.5 x1");
  EXPECT_EQ(stretched.play_to(50), "Stop@10");
  EXPECT_EQ(stretched.pose(1), " 0 x1");
  EXPECT_EQ(AnimatorWorld{layers("true")}.play_to(50), "Stop@20");
}

}  // namespace
}  // namespace statecast::test
