// Clips that move their entity.
#include <gmock/gmock.h>

#include "support/levels.h"

namespace statecast::test {
namespace {

/// The NPC faces +X, and plays each state on the event of its name.
Files roller(const std::string& level = "{}") {
  return level_game(level, "spawn: { kind: npc, yaw: 90 }", R"(
animator:
  parameters: { Effort: { type: float, initial: 0.5 } }
  clips:
    Idle: { length: 1s, loop: true }
    Roll: { length: 0.5s, root_path: [{ at: 0 }, { at: 20%, z: 1.5 }, { at: 0.5s, z: 3, x: 0.6 }] }
    Walk: { length: 1s, loop: true, root_path: [{ at: 0 }, { at: 1s, z: 2 }] }
    Run: { length: 1s, loop: true, root_path: [{ at: 0 }, { at: 1s, z: 6 }] }
    Mime: { length: 1s, root_motion: false, root_path: [{ at: 0 }, { at: 1s, z: 6 }] }
  layers:
    Base:
      states:
        Idle:
        Roll:
        Mime:
        Walk:
        Back: { clip: Walk, speed: -2 }
        Jog: { blend: { by: Effort, motions: [{ at: 0, clip: Walk }, { at: 1, clip: Run }] } }
    Arms:
      mask: spine
      states: { Rest: { empty: true }, Wave: { clip: Run } }
transitions:
  - { event: Roll, run: { play: Roll } }
  - { event: Mime, run: { play: Mime } }
  - { event: Walk, run: { play: Walk } }
  - { event: Back, run: { play: Back } }
  - { event: Jog, run: { play: Jog } }
  - { event: Wave, run: { play: Wave } }
  - { event: Stop, run: { play: { state: Idle, fade: 1s } } })");
}

Vec3 after_playing(const std::string& state, Ticks ticks, const std::string& level = "{}") {
  TestWorld sim{game_of(roller(level))};
  sim.handle(state);
  sim.run(ticks);
  return sim.position();
}

TEST(RootMotion, AnEntityGoesAsItsClipDoesInItsOwnFrameAndThenSleeps) {
  EXPECT_EQ(after_playing("Roll", 3), point(1.5, 0, 0));
  TestWorld sim{game_of(roller())};
  sim.handle("Roll");
  sim.run(200);
  EXPECT_EQ(sim.position(), point(3, 0, -0.6));
  EXPECT_LT(sim.wakes(), 20);
}

TEST(RootMotion, LoopsAddUpAtAnySpeedAndBlendsMix) {
  EXPECT_EQ(after_playing("Walk", 90), point(6, 0, 0));
  EXPECT_EQ(after_playing("Back", 90), point(-12, 0, 0));
  EXPECT_LT(metres_between(after_playing("Jog", 90), point(12, 0, 0)), 0.002);
}

TEST(RootMotion, ItFadesOutWithItsClip) {
  TestWorld sim{game_of(roller())};
  sim.handle("Walk");
  sim.run(29);
  sim.handle("Stop");
  sim.run(90);
  EXPECT_LT(metres_between(sim.position(), point(3, 0, 0)), 0.001);
}

TEST(RootMotion, AWallStopsIt) {
  EXPECT_NEAR(
      after_playing("Roll", 30, "{ boxes: { at: [2, 0, 0], size: [0.1, 3, 9] } }").x.to_double(),
      1.55, 0.001);
}

TEST(RootMotion, AClipThatIsSwitchedOffOrMaskedMovesNothing) {
  EXPECT_EQ(after_playing("Mime", 30), Vec3{});
  EXPECT_EQ(after_playing("Wave", 30), Vec3{});
}

TEST(RootMotion, MistakesAreNamed) {
  const auto errors = [](const std::string& from, const std::string& to) {
    return errors_of(edited(roller(), "npc.yaml", from, to));
  };
  EXPECT_THAT(errors("at: 0.5s", "at: 0.6s"),
              testing::HasSubstr("must rise, up to the clip's 0.5 s"));
  EXPECT_THAT(errors("loop: true }", "root_motion: true }"),
              testing::HasSubstr(R"(the root of clip "Idle" does not move)"));
}

}  // namespace
}  // namespace statecast::test
