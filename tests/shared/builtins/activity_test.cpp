#include <gtest/gtest.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

std::string story_of_activity(const std::string& activity, Ticks ticks = 30) {
  TestWorld sim{fmt::format(R"(
variables: {{ ready: bool }}
states:
  Do:
    do: {}
    transitions:
      - {{ to: Done, when: done }}
      - {{ to: Failed, when: failed }}
      - {{ after: 7 ticks, run: {{ set: {{ ready: true }} }} }}
  Done:
  Failed:)",
                            activity)};
  sim.run(ticks);
  return sim.take_log().substr(std::string{"Do@0"}.size());
}

TEST(Activity, ASequenceStopsAtItsFirstFailure) {
  EXPECT_EQ(story_of_activity("[{ wait: 2 ticks }, { emit: a }, { wait: 3 ticks }]"),
            " a@2 Done@5");
  EXPECT_EQ(story_of_activity("[{ wait: 2 ticks }, { check: ready }, { emit: a }]"), " Failed@2");
}

TEST(Activity, ASelectorStopsAtItsFirstSuccess) {
  EXPECT_EQ(story_of_activity("{ selector: [{ check: ready }, { wait: 4 ticks }, { emit: a }] }"),
            " Done@4");
  EXPECT_EQ(story_of_activity("{ selector: [{ check: ready }, { check: false }] }"), " Failed@0");
}

TEST(Activity, ParallelWaitsForAllAndARaceForTheFirst) {
  EXPECT_EQ(story_of_activity("{ parallel: [{ wait: 4 ticks }, { wait_until: ready }] }"),
            " Done@7");
  EXPECT_EQ(
      story_of_activity("{ parallel: [{ wait: 4 ticks }, [{ wait: 1 tick }, { check: ready }]] }"),
      " Failed@1");
  EXPECT_EQ(story_of_activity("{ race: [{ wait: 4 ticks }, { wait_until: ready }] }"), " Done@4");
}

TEST(Activity, RepeatCountsItsRoundsAndStartsOneATickAtMost) {
  EXPECT_EQ(story_of_activity("{ repeat: { times: 2, do: [{ emit: a }, { wait: 3 ticks }] } }"),
            " a@0 a@3 Done@6");
  EXPECT_EQ(story_of_activity("{ repeat: [{ emit: a }] }", 2), " a@0 a@1 a@2");
}

TEST(Activity, AWalkIsOneWakeAtEachEnd) {
  TestWorld sim{R"(
states:
  Go: { do: { move_to: { target: [6, 0, 8], speed: 5 } }, transitions: { to: There, when: done } }
  There:)"};
  sim.run(100);
  EXPECT_EQ(sim.take_log(), "Go@0 There@60");
  EXPECT_EQ(sim.wakes(), 1);
  EXPECT_LT(length(sim.position() - Vec3{Fixed::from_int(6), {}, Fixed::from_int(8)}).to_double(),
            0.001);
  EXPECT_NEAR(sim.yaw(), 36.87, 0.01);
}

TEST(Activity, AWalkWithoutSpeedFails) {
  EXPECT_EQ(story_of_activity("{ move_to: { target: [1, 0, 0], speed: 0 } }"), " Failed@0");
}

TEST(Activity, FacingTurnsAtItsRateAndThenSleeps) {
  TestWorld sim{"\ndo: { face: { target: [-1, 0, 0], turn_rate: 90 } }"};
  sim.run(9);
  EXPECT_EQ(sim.yaw(), 330);
  sim.run(100);
  EXPECT_EQ(sim.yaw(), 270);
  EXPECT_EQ(sim.wakes(), 30);
}

TEST(Activity, NothingWalksOffTheLevel) {
  Files files = alone("\ndo: { move: { direction: [1, 0, 2], speed: 300 } }");
  files["game.yaml"] =
      "{ game: test, level: { width: 20000, depth: 20000 }, kinds: { it: it.yaml }, spawn: { kind: "
      "it } }";
  TestWorld sim{game_of(files)};
  sim.run(2500);
  EXPECT_EQ(sim.position(), (Vec3{Fixed::from_int(10'000), {}, Fixed::from_int(10'000)}));
}

}  // namespace
}  // namespace statecast::test
