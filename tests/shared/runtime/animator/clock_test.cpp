// The clocks of states, and the exit times that they pass.
#include "runtime/animator/progress.h"
#include "support/animator_world.h"

namespace statecast::test {
namespace {

/// A starts with `keys`, and plays a clip of 2 s. B plays one of 1 s.
std::string two_states(const std::string& keys, bool loops = true) {
  return fmt::format(R"(
parameters: {{ Rate: {{ type: float, initial: 1 }}, Point: float, Go: bool }}
clips: {{ A: {{ length: 2s, loop: {} }}, B: {{ length: 1s }} }}
layers: {{ Base: {{ states: {{ A: {{ {} }}, B: {{}} }} }} }})",
                     loops, keys);
}

std::string pose_after(Ticks ticks, const std::string& keys, bool loops = true) {
  AnimatorWorld sim{two_states(keys, loops)};
  sim.run(ticks);
  return sim.pose();
}

std::string leaving(const std::string& keys, bool loops = true) {
  return AnimatorWorld{two_states(keys, loops)}.play_to(100);
}

TEST(StateClock, ALoopWrapsAndAnyOtherClipHoldsItsEnd) {
  EXPECT_EQ(pose_after(25, ""), "A 0.5 x1");
  EXPECT_EQ(pose_after(25, "", false), "A 2 x1");
}

TEST(StateClock, SpeedMayBeAnyNumber) {
  EXPECT_EQ(pose_after(3, "speed: 2.5"), "A 0.75 x1");
  EXPECT_EQ(pose_after(3, "speed: 0"), "A 0 x1");
  EXPECT_EQ(pose_after(23, "speed: -1"), "A 1.7 x1");
  EXPECT_EQ(pose_after(3, "speed: -1", false), "A 1.7 x1");
  EXPECT_EQ(pose_after(30, "speed: -1", false), "A 0 x1");
}

TEST(StateClock, ASpeedParameterChangesThePaceWithoutAJump) {
  AnimatorWorld sim{two_states("speed: 2 * Rate")};
  sim.run(3);
  sim.put("Rate", -0.5);
  EXPECT_EQ(sim.pose(), "A 0.8 x1");
  sim.run(10);
  EXPECT_EQ(sim.pose(), "A 1.8 x1");
}

TEST(StateClock, AClipThatHasHeldItsEndTurnsBackAtOnce) {
  AnimatorWorld sim{two_states("speed: Rate", false)};
  sim.run(100);
  sim.put("Rate", -1);
  sim.run(1);
  EXPECT_EQ(sim.pose(), "A 1.9 x1");
}

TEST(StateClock, ASpeedThatDriftsIsFollowedByASleeper) {
  AnimatorWorld sim{two_states(R"x(speed: "if(time < 1, 1, 0)")x")};
  sim.run(50);
  EXPECT_EQ(sim.pose(), "A 1 x1");
  EXPECT_EQ(sim.wakes(), 1);
}

TEST(StateClock, ACycleOffsetMovesTheMotionAndNotTheExitTime) {
  EXPECT_EQ(pose_after(1, "cycle_offset: 25%"), "A 0.6 x1");
  EXPECT_EQ(leaving("cycle_offset: 0.25, transitions: { to: B, exit_time: 1 }"), "B@20");
  AnimatorWorld sim{two_states("cycle_offset: Point")};
  sim.put("Point", 0.5);
  EXPECT_EQ(sim.pose(), "A 1.1 x1");
}

TEST(StateClock, ACycleOffsetLeavesAClipThatDoesNotLoop) {
  EXPECT_EQ(pose_after(1, "cycle_offset: 25%", false), "A 0.1 x1");
  const auto child = [](const std::string& keys) {
    return "cycle_offset: 0.1, blend: { by: 0, motions: [{ at: 0, clip: A, " + keys + " }] }";
  };
  EXPECT_EQ(pose_after(1, child("cycle_offset: 0.5"), false), "A 0.1 x1");
  EXPECT_EQ(pose_after(1, child("cycle_offset: 0.5, speed: -1"), false), "A 1.9 x1");

  AnimatorWorld sim{game_of(animated(R"(
clips: { A: { length: 2s, events: { hit: 0.5s } } }
layers: { Base: { states: { A: { cycle_offset: 0.5 } } } })",
                                     "\ntransitions: { event: clip.hit, run: { emit: hit } }"))};
  sim.run(30);
  EXPECT_EQ(sim.take_log(), "hit@5");
}

TEST(StateClock, ATimeParameterPlacesTheMotion) {
  AnimatorWorld sim{two_states("time: Point", false)};
  sim.put("Point", 0.3);
  sim.run(7);
  EXPECT_EQ(sim.pose(), "A 0.6 x1");
}

TEST(StateClock, AClipOfHoursKeepsTime) {
  AnimatorWorld sim{R"(
clips: { A: { length: 180 min }, B: { length: 1s } }
layers: { Base: { states: { A: { transitions: { to: B, exit_time: 0.01 } }, B: } } })"};
  sim.run(1000);
  EXPECT_EQ(sim.pose(), "A 100 x1");
  EXPECT_EQ(sim.play_to(2000), "B@1080");
}

TEST(StateClock, APoseAndAnEmptyStateLastASecond) {
  AnimatorWorld sim{R"(
clips: { Pose: { length: 0 } }
layers:
  Base:
    states:
      Pose: { transitions: { to: Rest, exit_time: 1 } }
      Rest: { empty: true, transitions: { to: Pose, exit_time: 0.5 } })"};
  EXPECT_EQ(sim.play_to(10), "Rest@10");
  EXPECT_EQ(sim.pose(), " 0 x1");
  EXPECT_EQ(sim.play_to(20), "Pose@15");
}

// A crossing is on tick ceil(exit_time * 20 / |speed|).
TEST(ExitTime, IsPassedOnTheTickThatTheFormulaGives) {
  EXPECT_EQ(leaving("transitions: { to: B, exit_time: 1 }"), "B@20");
  EXPECT_EQ(leaving("transitions: { to: B, exit_time: 76% }"), "B@16");
  EXPECT_EQ(leaving("transitions: { to: B, exit_time: 3.5 }"), "B@70");
  EXPECT_EQ(leaving("transitions: { to: B, exit_time: 0 }"), "B@1");
  EXPECT_EQ(leaving("speed: 0.3, transitions: { to: B, exit_time: 0.9 }"), "B@60");
  EXPECT_EQ(leaving("speed: -3, transitions: { to: B, exit_time: 1 }"), "B@7");
  EXPECT_EQ(leaving("speed: 0, transitions: { to: B, exit_time: 0.5 }"), "");
}

TEST(ExitTime, WithAConditionIsACrossingThatComesRoundOnEveryLoop) {
  for (const bool loops : {true, false}) {
    AnimatorWorld sim{two_states("transitions: { to: B, exit_time: 0.5, when: Go }", loops)};
    sim.run(10);
    sim.set("Go", 1);
    EXPECT_EQ(sim.play_to(100), "B@30");
  }
}

TEST(ExitTime, AboveOneIsTestedOnce) {
  AnimatorWorld sim{two_states("transitions: { to: B, exit_time: 1.5, when: Go }")};
  sim.run(30);
  sim.set("Go", 1);
  EXPECT_EQ(sim.play_to(200), "");
}

TEST(ExitTime, CountsProgressThroughChangesOfPace) {
  AnimatorWorld sim{two_states("speed: Rate, transitions: { to: B, exit_time: 1 }")};
  sim.run(4);
  sim.put("Rate", -3);  // 5 ticks at speed 1, then 15 / 3.
  EXPECT_EQ(sim.play_to(100), "B@10");
}

TEST(ExitTime, HandsOnWhatIsLeftOfItsTickSoThatAChainDoesNotDrift) {
  AnimatorWorld sim{R"(
clips: { A: { length: 1.25s } }
layers: { Base: { states: { A: { transitions: { to: A, exit_time: 1 } } } } })"};
  EXPECT_EQ(sim.play_to(13), "A@13");
  EXPECT_EQ(sim.pose(), "A 0.05 x1");
  EXPECT_EQ(sim.play_to(50), "A@25 A@38 A@50");
}

TEST(ExitTime, FollowsTheLengthOfABlend) {
  AnimatorWorld sim{R"(
parameters: { X: { type: float, initial: 0.25 } }
clips: { Slow: { length: 4s }, Fast: { length: 4s } }
layers:
  Base:
    states:
      Mix:
        blend: { by: X, motions: [{ at: 0, clip: Slow }, { at: 1, clip: Fast, speed: 4 }] }
        transitions: { to: Mix, exit_time: 2 })"};
  EXPECT_EQ(sim.play_to(65), "Mix@65");  // 2 * (0.75 * 40 + 0.25 * 40 / 4)
  sim.run(12);
  sim.put("X", 1);  // 13 / 32.5 of a loop, and 1.6 loops of 10 ticks to go.
  EXPECT_EQ(sim.play_to(100), "Mix@94");
}

TEST(AnimatorSleep, ALoopThatNothingDependsOnNeverWakesItsEntity) {
  AnimatorWorld sim{R"(
parameters: { Go: bool }
clips: { A: { length: 1s, loop: true, events: { step: [0, 50%] } }, B: { length: 1s } }
layers:
  Base:
    transitions: { to: A, when: not Go }
    states: { A: { transitions: { to: B, exit_time: 1, when: Go } }, B: })"};
  sim.run(1000);
  EXPECT_EQ(sim.wakes(), 0);
}

TEST(Progress, FromADamagedFrameOrKeyframeDoesNotOverflow) {
  LayerState state;
  state.storage[0].length = Fixed::one();
  state.storage[0].speed = Fixed::one();
  state.progress[0] = -max_word;
  const Progress progress{state, 0};
  EXPECT_EQ(progress.reaches(Progress::loop), Tick::never());
  EXPECT_LT(progress.ticks_past(Progress::loop, Tick{}), Fixed{});
}

}  // namespace
}  // namespace statecast::test
