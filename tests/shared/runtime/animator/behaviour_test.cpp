// What a behaviour and its animator tell each other.
#include <fstream>

#include "support/animator_world.h"
#include "tools/stepper.h"

namespace statecast::test {
namespace {

const std::string fighter = R"(
parameters: { Swing: trigger }
clips:
  Idle: { length: 1s, loop: true }
  Swing: { length: 2s, events: { begin: 0, hit: 0.8s, end: 100% } }
layers:
  Base:
    states:
      Idle: { transitions: { to: Swing, when: Swing, fade: 0.3s } }
      Swing:
  Upper: { weight: 0, states: { Rest: { empty: true }, Wave: { clip: Swing } } })";

/// Tells what a behaviour of these `states` does after `go` on tick 1.
std::string story_of(const std::string& states) {
  AnimatorWorld sim{
      fighter, "\nstates:\n  Start: { transitions: { event: go, to: Busy } }\n  Done:" + states};
  sim.take_log();
  sim.handle("go");
  sim.run(60);
  return sim.take_log();
}

TEST(ClipEvent, ReachesTheBehaviourOnItsOwnTickOrForAStartOnTheNext) {
  EXPECT_EQ(story_of(R"(
  Busy:
    enter: { trigger: Swing }
    transitions:
      - { event: clip.begin, run: { emit: begin } }
      - { event: clip.hit, run: { emit: hit } }
      - { event: clip.end, to: Done })"),
            "Busy@1 begin@2 hit@9 Done@21");
}

TEST(ClipEvent, WakesItsEntityOnlyIfItIsHeard) {
  AnimatorWorld sim{R"(
clips: { Walk: { length: 10s, loop: true, events: { dust: [1s, 2s, 3s], step: 5s } } }
layers: { Base: { states: { Walk: } } })",
                    "\ntransitions: { event: clip.step, run: { emit: step } }"};
  sim.run(200);
  EXPECT_EQ(sim.take_log(), "step@50 step@150");
  EXPECT_EQ(sim.wakes(), 4);
}

TEST(ClipEvent, DoesNotFireFromALayerWithoutWeightOrAfterAnOffset) {
  const auto with = [](const std::string& actions) {
    return story_of("\n  Busy: { enter: " + actions +
                    ", transitions: { event: clip, run: { emit: event } } }");
  };
  EXPECT_EQ(with("{ play: Wave }"), "Busy@1");
  EXPECT_EQ(with("[{ play: Wave }, { set: { Upper.weight: 1 } }]"),
            "Busy@1 event@2 event@9 event@21");
  EXPECT_EQ(with("{ play: { state: Swing, offset: 0.41 } }"), "Busy@1 event@13");
}

TEST(ClipEvent, FiresInReverseOrderWhenPlayedBackwards) {
  AnimatorWorld sim{R"(
clips: { Door: { length: 1s, events: { shut: 0, creak: 30%, open: 1s } } }
layers: { Base: { states: { Door: { speed: -1 } } } })",
                    R"(
transitions:
  - { event: clip.shut, run: { emit: shut } }
  - { event: clip.creak, run: { emit: creak } }
  - { event: clip.open, run: { emit: open } })"};
  sim.run(50);
  EXPECT_EQ(sim.take_log(), "open@1 creak@7 shut@10");
}

TEST(ClipEvent, AtTheStartOfALoopThatLeadsToItselfFiresOnce) {
  const auto story = [](const std::string& keys) {
    AnimatorWorld sim{
        "\nclips: { A: { events: { hit: 0 }, " + keys +
            " } }\nlayers: { Base: { states: { A: { transitions: { to: A, exit_time: 1 } } } } }",
        "\ntransitions: { event: clip.hit, run: { emit: hit } }"};
    sim.run(25);
    return sim.take_log();
  };
  EXPECT_EQ(story("length: 1s, loop: true"), "hit@1 hit@10 hit@20");
  EXPECT_EQ(story("length: 0.75s, loop: true"), "hit@1 hit@8 hit@15 hit@23");
  EXPECT_EQ(story("length: 1s"), "hit@1 hit@11 hit@21");
}

TEST(Humanoid, AHurtCancelsASwingOnAnyTickBeforeItsHit) {
  std::ifstream file{example_folder("keep") / "humanoid.yaml"};
  Files files = animated("", "\ntransitions: { event: clip.hit, run: { emit: hit } }");
  files["body.yaml"] = std::string{std::istreambuf_iterator<char>{file}, {}};
  files["game.yaml"] =
      "game: test\nkinds: { it: it.yaml, player: player.yaml }\n"
      "players: { kind: player }\nspawn: { kind: it }";
  // At 30 ticks a second, the swing fades in for 3 ticks, hits after 9 and is over after 18.
  for (Ticks delay = 1; delay <= 18; ++delay) {
    AnimatorWorld sim{game_of(files)};
    sim.set("Attack", 1);
    sim.run(delay);
    sim.put("Hurt");
    EXPECT_EQ(sim.playing(1), "Rest") << delay;
    sim.run(30);
    EXPECT_EQ(sim.take_log(), delay < 9 ? "" : "hit@10") << delay;
  }
}

TEST(AnimatorParameter, NamedLikeABuiltInFollowsTheBuiltIn) {
  AnimatorWorld sim{R"(
parameters: { time: { type: float, follows: floor(time) } }
layers: { Base: { states: { Rest: { empty: true } } } })"};
  sim.run(25);
  EXPECT_EQ(sim.get("time"), "2");
}

TEST(AnimatorFile, OnItsOwnTakesATriggerAsAnEventAndSaysWhy) {
  InspectableMachine machine{example_folder("keep") / "humanoid.yaml"};
  tools::Stepper stepper{machine};
  stepper.start();
  EXPECT_EQ(stepper.run("event Attack").note, std::nullopt);
  EXPECT_EQ(stepper.run("get playing.Upper.Attack").value, "true");
  const std::vector<LayerReport> layers = stepper.run("why").layers;
  EXPECT_EQ(layers.at(1).candidates.at(1).verdict, "waits for the trigger Attack");
}

TEST(Play, EntersAStateWithAFadeWhateverTheTransitionsSay) {
  AnimatorWorld sim{
      fighter,
      "\ntransitions: { event: go, run: { play: { state: Base/Swing, fade: 0.4s, offset: 0.25 "
      "} } }"};
  sim.handle("go");
  sim.run(1);
  EXPECT_EQ(sim.pose(), "Swing 0.6 x0.25, Idle 0.2 x0.75");
}

TEST(Waiting, ForAClipEndsOnTheTickThatTheClipDoes) {
  EXPECT_EQ(story_of(R"(
  Busy:
    do: [{ trigger: Swing }, { wait_for_clip: Swing }, { emit: first }, { play: Swing }, { wait_for_clip: Swing }]
    transitions: { to: Done, when: done })"),
            "Busy@1 first@21 Done@41");
}

TEST(Waiting, ForAClipEndsOnceItsStateIsLeft) {
  EXPECT_EQ(story_of(R"(
  Busy:
    do: [{ play: Swing }, { wait_for_clip: Swing }]
    transitions: [{ to: Done, when: done }, { after: 0.5s, run: { play: Idle } }])"),
            "Busy@1 Done@6");
}

TEST(Waiting, ForAFadeEndsOnTheTickThatTheFadeDoes) {
  EXPECT_EQ(story_of(R"(
  Busy:
    do: [{ trigger: Swing }, { wait_for_fade: Base }]
    transitions: { to: Done, when: done })"),
            "Busy@1 Done@4");
}

TEST(Waiting, ConditionsCanReadTheAnimator) {
  const auto until = [](const std::string& condition) {
    return story_of("\n  Busy: { enter: { trigger: Swing }, transitions: { to: Done, when: " +
                    condition + " } }");
  };
  EXPECT_EQ(until("playing.Swing"), "Busy@1 Done@2");
  EXPECT_EQ(until("playing.Swing and not fading.Base"), "Busy@1 Done@4");
  EXPECT_EQ(until("finished.Swing"), "Busy@1 Done@21");
}

TEST(Waiting, AnIdleAnimatorPutsRightAnOutputThatWasSetByHand) {
  AnimatorWorld sim{
      R"(
clips: { A: { length: 1s, loop: true }, B: { length: 1s, loop: true } }
layers: { Base: { states: { A: {}, B: {} } } })",
      "\nstates: { One: { transitions: { to: Two, when: playing.B, for: 1s } }, Two: }"};
  sim.run(10);
  sim.put("playing.B");
  sim.run(20);
  EXPECT_EQ(sim.state(), "One");
}

TEST(AnimatorParameter, FollowsTheEntityOrItsBehavioursState) {
  AnimatorWorld sim{R"(
parameters:
  Speed: { type: float, follows: speed }
  Mode: { type: int, initial: -1, follows: { Walk: 4, Alive: 7 } }
layers: { Base: { states: { Rest: { empty: true } } } })",
                    R"(
states:
  Alive:
    states:
      Stand: { transitions: { to: Walk, after: 1s } }
      Walk: { do: { move_to: { target: [50, 0, 0], speed: 3 } }, transitions: { to: Dead, after: 1s } }
  Dead:)"};
  std::string seen;
  for (int i = 0; i < 3; ++i, sim.run(10)) seen += sim.get("Mode") + "/" + sim.get("Speed") + " ";
  EXPECT_EQ(seen, "7/0 4/3 -1/0 ");
}

TEST(AnimatorParameter, ADampedOneGlidesInAStraightLineWhileItsEntitySleeps) {
  AnimatorWorld sim{R"(
parameters: { X: { type: float, damping: 3s } }
clips: { A: { length: 1s, loop: true }, B: { length: 2s, loop: true } }
layers:
  Base:
    states:
      Mix:
        blend: { by: X, motions: [{ at: 0, clip: A }, { at: 6, clip: B }] }
        transitions: { to: A, when: X < 0 }
      A:)"};
  sim.put("X", 6);
  sim.run(15);
  EXPECT_EQ(sim.weight("B"), 0.5);
  EXPECT_EQ(sim.wakes(), 1);
  sim.put("X", -2.8);  // From 3.2 on tick 17, by 0.2 a tick.
  EXPECT_EQ(sim.play_to(100), "A@34");
  EXPECT_EQ(sim.get("X"), "-2.8");
  EXPECT_EQ(sim.wakes(), 4);
}

TEST(AnimatorFile, OnItsOwnFollowsNothingSoThatEveryParameterCanBeSet) {
  Diagnostics diagnostics;
  const auto content =
      load_game(example_folder("keep") / "humanoid.yaml", {}, Vocabulary::standard(), diagnostics);
  World world{*content.value().game, {.only = content->subject}};
  const EntityId id = world.changes().spawned.at(0);
  world.step(std::array{Command{Order{Order::Type::SetVariable, id, "Speed", {5 * Fixed::scale}}}});
  const LayerState base = world.population().layer(*world.population().find(id), 0);
  EXPECT_EQ(content->game->kinds[0].animator.layers[0].states[base.current().state].name, "Run");
}

TEST(AnimatorFile, ABehaviourCanAddToTheOneThatItIncludes) {
  Files files = animated(fighter);
  files["it.yaml"] = R"(
behaviour: it
tuning: { slow: 4s }
animator:
  include: body.yaml
  clips: { Swing: { length: slow } }
  layers:
    Upper:
      weight:
        follows: if(playing.Swing, 1, 0)
        damping: 0.4s
transitions: { event: clip.end, run: { emit: end } })";
  AnimatorWorld sim{game_of(files)};
  sim.put("Swing");
  sim.run(3);
  EXPECT_EQ(sim.get("Upper.weight"), "0.5");
  sim.run(50);
  EXPECT_EQ(sim.take_log(), "end@41");
}

}  // namespace
}  // namespace statecast::test
