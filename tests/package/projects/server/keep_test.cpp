// A game's scenarios in an outside project's GoogleTest.
#include <statecast/testing.h>

const auto registered = statecast::register_game_tests("Keep", KEEP);

TEST(Guard, LosesHealth) {
  statecast::ScenarioRun keep{KEEP, "cast: { sentry: { find: guard } }"};
  ASSERT_TRUE(keep.run("send: { event: hurt, to: sentry, with: { amount: 10 } }"));
  EXPECT_EQ(keep.get("sentry.health"), "90");
}
