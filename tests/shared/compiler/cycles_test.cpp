// Machines that would never settle within a tick.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

TEST(Cycles, AnEndlessChainIsRefusedAtLoad) {
  EXPECT_THAT(errors_of(alone(R"(
states:
  A: { transitions: { to: B } }
  B: { transitions: { to: A } })")),
              testing::StartsWith("it.yaml:3:21: A -> B -> A would go round for ever"));
}

TEST(Cycles, AConditionalEndlessChainIsCappedWhileOthersTick) {
  Files files = alone(R"(
variables: { spin: bool }
states:
  A: { transitions: [{ to: B, when: spin }, { to: Later, after: 5 ticks }] }
  B: { transitions: { to: A, when: spin } }
  Later:)");
  files["game.yaml"] = "{ game: test, kinds: { it: it.yaml }, spawn: { kind: it, count: 2 } }";
  TestWorld sim{game_of(files)};
  sim.set("spin", 1);
  sim.run(10);
  EXPECT_THAT(
      sim.faults(),
      testing::ElementsAre(HasSubstr(
          R"(round "A -> B, when spin" at it.yaml:4:22 and "B -> A, when spin" at it.yaml:5:21;)")));
  EXPECT_EQ(sim.take_log({2}), "A@0 Later@5");
}

std::string errors_of_pair(const std::string& a, const std::string& b,
                           const std::string& top = "") {
  return errors_of(alone(
      fmt::format("\nvariables: {{ n: int }}\n{}\nstates: {{ A: {{ {} }}, B: {{ {} }}, C: {{}} }}",
                  top, a, b)));
}

TEST(Cycles, AreFoundThroughParallelStatesTimersAndInstantActivities) {
  const auto endless = HasSubstr("would go round for ever");
  const std::string to_b = "transitions: { to: B }";
  EXPECT_THAT(
      errors_of_pair(to_b, "parallel: true, transitions: { to: A }, states: { L: {}, R: {} }"),
      endless);
  EXPECT_THAT(
      errors_of_pair(to_b, "parallel: true, states: { L: {}, R: { transitions: { to: A } } }"),
      endless);
  EXPECT_THAT(
      errors_of_pair(to_b, "transitions: [{ after: 1s, to: C }, { every: 1s, to: C }, { to: A }]"),
      endless);
  EXPECT_THAT(
      errors_of_pair(to_b, "do: [{ emit: a }, { emit: b }], transitions: { when: done, to: A }"),
      endless);
}

TEST(Cycles, ThatSomethingCanBreakAreAllowed) {
  const std::string to_b = "transitions: { to: B }";
  EXPECT_EQ(
      errors_of_pair(
          to_b, "parallel: true, transitions: { to: A }, states: { L: {}, R: { min_time: 1s } }"),
      "");
  EXPECT_EQ(errors_of_pair(to_b, "do: { wait: 1s }, transitions: { when: done, to: A }"), "");
  EXPECT_EQ(errors_of_pair(
                "enter: { set: { n: n + 1 } }, " + to_b,
                "do: { emit: a }, transitions: [{ when: done, to: A }, { when: n > 3, to: C }]"),
            "");
  EXPECT_EQ(errors_of_pair(to_b, "transitions: { to: A }",
                           "transitions: { after: 1s, to: C, priority: 1 }"),
            "");
}

}  // namespace
}  // namespace statecast::test
