// What the compiler says of files that are wrong.
#include <gmock/gmock.h>

#include "support/games.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

TEST(Mistakes, AllAreReportedAtOnceWithPlacesAndSuggestions) {
  EXPECT_EQ(errors_of(alone(R"(
variables: { health: float }
states:
  Patrol:
    transitions:
      - { to: Chace, when: helth < 30 }
  Chase:
    entr: { set: { health: 1 } })")),
            "it.yaml:6:15: no state named \"Chace\"; did you mean \"Chase\"?\n"
            "it.yaml:6:28: nothing is named \"helth\"; did you mean \"health\"?\n"
            "it.yaml:8:5: a state has no key \"entr\"; did you mean \"enter\"?\n");
}

TEST(Mistakes, EachSaysWhatIsWrong) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"transitions: { when: n + 1, to: B }", "an int"},
      {"transitions: { when: n = 1, to: B }", "write \"==\""},
      {"transitions: { when: 1 < n < 3, to: B }", "with \"and\""},
      {"transitions: { when: \"random(0, 1) > 0\", to: B }", "random() cannot be used here"},
      {"transitions: { check_every: n, to: B }", "known when the game loads"},
      {"transitions: { after: 2h, to: B }", "no unit named \"h\""},
      {"transitions: { after: -1s, to: B }", "from 0 to"},
      {"transitions: { for: 1s, to: B }", "needs a \"when\""},
      {"transitions: { when: n > 0, to: A }", "reenter: true"},
      {"transitions: { when: n > 0 }", "does nothing"},
      {"transitions: { event: hit, when: event.amount > 0, to: B }", "declare it under \"events\""},
      {"transitions: { when: room.score > 0, to: B }", "no room machine"},
      {"transitions: { when: input.jump.held, to: B }", "no \"inputs\""},
      {"enter: { set: { n: 1.5 } }", "a float"},
      {"enter: { set: { n: \"random(1, 6)\" } }", "random_int()"},
      {"transitions: { when: n < 50%, to: B }", "not 50%"},
      {"transitions: { when: not B, to: B }", "write in(B)"},
      {"transitions: { event: e, choose: {} }", "a weight above 0"},
      {"transitions: { event: e, choose: { B: 0 } }", "a weight above 0"},
      {"enter: { trigger: n }", "not a trigger"},
      {"enter: { wait: 1s }", "it is an activity"},
      {"enter: { spawn: ghost }", "no kind named \"ghost\""},
      {"do: { move_to: { target: [1, 0, 0] } }", "speed"},
      {"rates: { n: 1 }", "only a float"},
      {"include: absent.yaml", "cannot read \"absent.yaml\""},
      {"include: it.yaml", "it.yaml -> it.yaml"},
  };
  for (const auto& [state, words] : cases) {
    const std::string errors = errors_of(
        alone(fmt::format("\nvariables: {{ n: int }}\nstates:\n  A:\n    {}\n  B:", state)));
    EXPECT_THAT(errors, testing::StartsWith("it.yaml:5:")) << state;
    EXPECT_THAT(errors, HasSubstr(words)) << state;
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
  }
}

TEST(Mistakes, TheGameFileIsCheckedToo) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"settings: { tick_rate: 0 }", "tick_rate must be a whole number from 1 to 1000, but is 0"},
      {"spawn: { kind: it, at: [900, 0, 0] }", "outside the level"},
      {"spawn: { kind: it, count: 5000000 }", "count must be"},
      {"spawn: { kind: it, with: { mana: 1 } }", "no variable named \"mana\""},
      {"inputs: { jump: buton }", "did you mean \"button\"?"},
  };
  for (const auto& [line, words] : cases) {
    Files files = alone("");
    files["game.yaml"] = fmt::format("game: test\nkinds: {{ it: it.yaml }}\n{}", line);
    EXPECT_THAT(errors_of(files),
                testing::AllOf(testing::StartsWith("game.yaml:3:"), HasSubstr(words)));
  }
}

}  // namespace
}  // namespace statecast::test
