// What an animator says of its transitions, its blends and the states that do not show.
#include <gmock/gmock.h>

#include "runtime/animator/explain_layers.h"
#include "support/animator_maker.h"
#include "support/animator_world.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;

std::vector<LayerReport> layer_reports(const World& world) {
  const Entity& entity = *world.population().find(TestWorld::first);
  return explain_layers(world.inspect(entity), world.population().layers(entity));
}

std::vector<std::string> layer_verdicts(const TestWorld& sim) {
  return names_of(layer_reports(sim.world()).front().candidates,
                  &AnimatorTransitionReport::verdict);
}

std::vector<std::string> layer_reasons(const TestWorld& sim, std::size_t layer = 0) {
  return layer_reports(sim.world()).at(layer).reasons;
}

/// An animator whose states A to E play clips of one second.
std::string explained_animator(const std::string& layers) {
  return R"(
parameters: { Go: trigger, Stop: trigger, On: bool, X: float, Y: float }
clips: { A: { length: 1s }, B: { length: 1s }, C: { length: 1s }, D: { length: 1s }, E: { length: 1s } }
layers:)" +
         layers;
}

TEST(ExplainedAnimator, SaysWhatHoldsEachTransitionInTheOrderOfTrying) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    transitions: { to: A, when: not On }
    states:
      A:
        transitions:
          - { to: B, when: (Go or Stop) and not On }
          - { to: B, when: Go and On }
          - { to: B, exit_time: 0.5, when: On }
          - { to: B, exit_time: 3 }
      B:)")};
  sim.run(2);
  EXPECT_THAT(layer_verdicts(sim),
              ElementsAre(R"(its target is playing, and it has no "reenter")",
                          "waits for the trigger Go or Stop", "condition is false",
                          "condition is false, and waits for its exit time: 0.3s to go",
                          "waits for its exit time: 2.8s to go"));
  const auto readings = layer_reports(sim.world()).front().candidates[2].readings;
  ASSERT_EQ(readings.size(), 2U);
  EXPECT_EQ(readings[1].name + "=" + readings[1].value, "On=false");
}

TEST(ExplainedAnimator, TellsAMissedExitTimeFromAStoppedState) {
  AnimatorWorld sim{explained_animator(R"(
  Base: { states: { A: { speed: X, transitions: { to: B, exit_time: 1.5, when: On } }, B: } })")};
  EXPECT_THAT(layer_verdicts(sim),
              ElementsAre("condition is false, and cannot reach its exit time at a speed of 0"));
  sim.put("X", 1);
  sim.run(20);
  sim.put("On");
  EXPECT_THAT(layer_verdicts(sim), ElementsAre("has missed its exit time, which comes only once"));
}

TEST(ExplainedAnimator, OnlyTheFirstOfTheReadyTransitionsIsNext) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    states: { A: { transitions: [{ to: B, exit_time: 0.1 }, { to: C, when: not On }] }, B: , C: })")};
  EXPECT_THAT(layer_verdicts(sim), ElementsAre("ready", "ready, but another comes first"));
}

TEST(ExplainedAnimator, SaysWhichRuleOfACrossFadeShutsATransitionOut) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    states:
      A:
        transitions:
          - { to: C, when: Stop }
          - { to: B, when: Go, fade: 1s, interrupted_by: source }
          - { to: D, when: On }
      B: { transitions: { to: E, when: On } }
      C:
      D:
      E:)")};
  sim.put("Go");
  sim.put("On");
  EXPECT_THAT(layer_verdicts(sim),
              ElementsAre("waits for the trigger Stop",
                          "its state is being left by a transition that comes before it",
                          "taken, and still fading: 0.9s to go",
                          "waits for a cross-fade that it may not interrupt: 0.9s to go"));
  EXPECT_EQ(layer_reasons(sim)[0] + layer_reasons(sim)[1], "");
  EXPECT_THAT(layer_reasons(sim)[4], testing::HasSubstr("may not interrupt"));
}

TEST(ExplainedAnimator, AnAnyStateTransitionWaitsForTheCrossFadeOfAnEarlierOne) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    transitions: [{ to: B, when: Go, fade: 1s }, { to: C, when: Stop }]
    states: { A: , B: , C: })")};
  sim.put("Go");
  sim.run();
  EXPECT_EQ(layer_verdicts(sim).back(),
            "waits for a cross-fade whose transition comes before it: 0.9s to go");
}

TEST(ExplainedAnimator, NamesTheTransitionThatIsFadingThoughAnotherHasTheSameEnds) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    transitions: { to: Group/A, when: Stop, fade: 1s }
    states:
      Group:
        then: { to: B }
        states: { A: { transitions: [{ to: B, when: On }, { exit: true, when: Go, fade: 1s }] } }
      B:)")};
  const auto fading = [&] {
    const AnimatorTransition* transition = layer_reports(sim.world()).front().fading;
    return transition != nullptr ? transition->label : "";
  };
  sim.put("Go");
  EXPECT_EQ(fading(), "when Go, fade 1s");
  sim.run(10);
  EXPECT_EQ(fading(), "");
  sim.put("Stop");
  EXPECT_EQ(fading(), "when Stop, fade 1s");
}

TEST(ExplainedAnimator, SaysWhyEachOtherStateIsNotEntered) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    states:
      A: { transitions: { to: Group, when: Go } }
      Group:
        entry: { to: C, when: On }
        transitions: { to: D, when: Stop }
        states: { B: , C: }
      D:
      E:)")};
  EXPECT_THAT(
      layer_reasons(sim),
      ElementsAre("", R"("A -> Group, when Go": waits for the trigger Go)",
                  R"("A -> Group, when Go": waits for the trigger Go; its branches now lead to B)",
                  "no transition leads there from A; the shortest way is through B",
                  "no transitions lead there from A"));
}

TEST(ExplainedAnimator, SaysWhenALayerHasNoWeightOrIsCovered) {
  AnimatorWorld sim{explained_animator(R"(
  Base: { states: { A: } }
  Masked: { mask: spine, states: { B: } }
  Added: { additive: true, states: { C: } }
  Empty: { states: { Rest: { empty: true } } }
  Top: { weight: 0, sync: Base, motions: { A: { clip: D } } })")};
  EXPECT_THAT(layer_reasons(sim, 0), ElementsAre(""));
  EXPECT_THAT(layer_reasons(sim, 4), ElementsAre("the layer's weight is 0"));
  sim.put("Top.weight", 0.9);
  EXPECT_THAT(layer_reasons(sim, 0), ElementsAre(""));
  sim.put("Top.weight", 1);
  EXPECT_THAT(layer_reasons(sim, 0),
              ElementsAre("the layer Top covers it, at full weight with no mask"));
  EXPECT_THAT(layer_reasons(sim, 4), ElementsAre(""));
}

TEST(ExplainedAnimator, SaysWhyABlendGivesAClipNoWeight) {
  AnimatorWorld sim{explained_animator(R"(
  Base:
    states:
      Move:
        blend:
          by: X
          motions:
            - { at: 0, clip: A }
            - { at: 2, clip: B }
            - { at: 4, blend: { type: direct, motions: [{ weight: 1, clip: C }, { weight: Y, clip: D }] } }
            - { at: 8, clip: E })")};
  sim.put("X", 2.5);
  const MotionReport motion = layer_reports(sim.world()).front().showing.front();
  const auto summary = [](const ClipReport& clip) { return to_string(clip.weight) + clip.reason; };
  EXPECT_THAT(names_of(motion.clips, summary),
              ElementsAre("0X is 2.5, and it plays only below 2", "0.75", "0.25",
                          "0its weight, Y, is 0", "0X is 2.5, and it plays only above 4"));
  EXPECT_THAT(names_of(motion.readings, &TransitionReport::Reading::name), ElementsAre("X", "Y"));
}

TEST(ExplainedAnimator, GivesNoFalseRangeForARepeatedClipOrARepeatedThreshold) {
  const AnimatorWorld sim{explained_animator(R"(
  Base:
    states:
      Move:
        blend:
          by: X
          motions: [{ at: -2, clip: B }, { at: 0, clip: A }, { at: 0, clip: C }, { at: 2, clip: B }])")};
  EXPECT_THAT(
      names_of(layer_reports(sim.world()).front().showing.front().clips, &ClipReport::reason),
      ElementsAre("none of the motions that play it has any weight", "",
                  "X is 0, where another motion plays instead"));
}

TEST(ExplainedAnimator, IsDescribedWithALineForEachClipAndHiddenState) {
  const AnimatorWorld sim{explained_animator(R"(
  Base: { states: { A: { transitions: { to: B, when: On } }, B: } })")};
  EXPECT_EQ(describe(sim.world().game()[sim.entity().kind], 0, layer_reports(sim.world()).front()),
            R"(  the layer Base
      A plays A at weight 1
      B does not show: "A -> B, when On": condition is false
  A -> B, when On  (body.yaml:5:39)
      condition is false: On = false)");
}

TEST(ExplainedAnimator, ForetellsEveryTransitionOfRandomAnimators) {
  constexpr std::string_view pattern = R"(
parameters: { X: float, Y: { type: float, damping: 0.4s }, Z: float, N: int, On: bool, T: trigger, U: trigger }
clips: { P: { $clip }, Q: { $clip }, R: { $clip } }
layers:
  Base: { $states }
  Upper: { $states })";
  const std::array parameters{"X", "Y", "Z", "N", "On", "T", "U"};
  std::size_t taken = 0;
  for (std::uint64_t seed = 1; seed <= seed_count(12); ++seed) {
    const std::string yaml = AnimatorMaker{seed}.expand(pattern);
    SCOPED_TRACE(fmt::format("seed {}:{}", seed, yaml));
    AnimatorWorld sim{yaml};
    Random random{seed};
    while (sim.now() < 150) {
      if (random.between(0, 3) == 0) {
        sim.put(parameters[random.between(0, parameters.size() - 1)],
                static_cast<double>(random.between(0, 1)));
      }
      const std::vector<LayerReport> reports = layer_reports(sim.world());
      sim.run();
      for (std::size_t i = 0; i < reports.size(); ++i) {
        const auto& candidates = reports[i].candidates;
        const auto next = std::ranges::find_if(candidates, &AnimatorTransitionReport::is_next);
        const LayerState state = sim.world().population().layer(sim.entity(), i);
        const bool has_moved = state.entered == sim.world().now();
        ASSERT_EQ(next == candidates.end() ? std::nullopt : next->target,
                  has_moved ? std::optional{state.current().state} : std::nullopt)
            << "layer " << i << ", tick " << sim.now();
        taken += has_moved ? 1 : 0;
      }
    }
  }
  EXPECT_GT(taken, 100U);
}

}  // namespace
}  // namespace statecast::test
