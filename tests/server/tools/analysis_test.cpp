#include "tools/analysis/analysis.h"

#include <gmock/gmock.h>

namespace statecast::tools {
namespace {

using testing::HasSubstr;
using testing::Not;

/// One to a line. `states` starts on line 5 of the file.
std::string warnings_about(const std::string& states, const std::string& main = "m.yaml") {
  const std::string machine = R"(behaviour: m
variables: { x: float, y: float, n: int, on: bool, go: trigger, hp: { type: float, min: 0 } }
senses: { foe: { sight: { notices: m, range: 9 } } }
states:
)" + states;
  const std::string game = "{game: g, kinds: {m: m.yaml}, levels: {town: {}, cave: {}}}";
  const Sources sources{main, Files{{"m.yaml", machine}, {"game.yaml", game}}};
  Diagnostics diagnostics;
  const auto content = load_game(sources, Vocabulary::standard(), diagnostics);
  if (!content) return "does not compile: " + to_string(diagnostics.errors().front());
  analyse(*content, diagnostics);
  std::string text;
  for (const Diagnostic& warning : diagnostics.warnings()) text += to_string(warning) + "\n";
  return text;
}

/// A goes to B, and B back to A.
std::string about_pair(const std::string& out, const std::string& back, const std::string& b = "") {
  return warnings_about(
      fmt::format("  A: {{ transitions: {{ to: B, {} }} }}\n"
                  "  B: {{ transitions: {{ to: A, {} }}, {} }}",
                  out, back, b));
}

/// A has two transitions, on lines 7 and 8.
std::string about_rivals(const std::string& first, const std::string& second) {
  return warnings_about(fmt::format(R"(  A:
    transitions:
      - {{ to: End, {} }}
      - {{ to: End, {} }}
  End: {{ final: true }})",
                                    first, second));
}

TEST(Unreachable, OnlyTheOutermostStateIsReported) {
  EXPECT_THAT(warnings_about("  A: { transitions: [] }\n  B: { states: { C: , D: } }"),
              testing::MatchesRegex("m.yaml:6:3: \"B\" is unreachable[^\n]*\n"));
}

TEST(Unreachable, AnInitialStateThatEveryEntrySkips) {
  const std::string inner = "\n  B: { transitions: { to: A, event: e }, states: { C: , D: ";
  EXPECT_THAT(warnings_about("  A: { transitions: { to: D, event: e } }" + inner + "} }"),
              HasSubstr("\"C\" is unreachable"));
  EXPECT_EQ(warnings_about("  A: { transitions: [{ to: D, event: e }, { to: H, event: f }] }" +
                           inner + ", H: { history: deep } } }"),
            "");
}

TEST(Unreachable, EnteringOneRegionEntersTheOthers) {
  EXPECT_EQ(warnings_about(R"(  A: { transitions: { to: C, event: e } }
  P: { parallel: true, states: { L: { states: { C: } }, R: { states: { D: } } } })"),
            "");
}

TEST(Unreachable, ATransitionThatNeverWinsLeadsNowhere) {
  EXPECT_THAT(about_pair("when: x > 2 and x < 1", "event: e"), HasSubstr("\"B\" is unreachable"));
}

TEST(DeadEnd, IsReportedUnlessItIsMeant) {
  const std::string a = "  A: { transitions: { to: B, event: e } }\n";
  EXPECT_THAT(warnings_about(a + "  B:"), HasSubstr("m.yaml:6:3: \"B\" is a dead end"));
  EXPECT_THAT(warnings_about(a + "  B: { transitions: { to: B, event: e, reenter: true } }"),
              HasSubstr("\"B\" is a dead end"));
  EXPECT_EQ(warnings_about(a + "  B: { final: true }"), "");
  EXPECT_EQ(warnings_about(a + "  B: { transitions: [] }"), "");
  EXPECT_EQ(warnings_about("  Only:"), "");
}

TEST(DeadEnd, AParentsTransitionLeadsOutOfAllButItsOwnTarget) {
  EXPECT_THAT(warnings_about("  P: { transitions: { to: B, event: e }, states: { A: , B: } }"),
              testing::MatchesRegex("[^\n]*\"B\" is a dead end[^\n]*\n"));
}

TEST(DeadEnd, ADeathFromAnyStateIsNoWayOut) {
  const std::string dies = "\n  Dead: { final: true }\ntransitions: { to: Dead, when: hp <= 0 }";
  EXPECT_THAT(warnings_about("  A: { transitions: { to: B, event: e } }\n  B:" + dies),
              testing::MatchesRegex("[^\n]*\"B\" is a dead end[^\n]*\n"));
  EXPECT_EQ(warnings_about("  Only:" + dies), "");
}

TEST(DeadEnd, AnotherRegionCanLeadOut) {
  EXPECT_EQ(warnings_about(R"(  P:
    parallel: true
    states:
      L: { states: { A: { transitions: { to: B, event: e } }, B: } }
      R: { transitions: { to: End, event: f } }
  End: { final: true })"),
            "");
}

TEST(NeverWins, WhenAnEarlierConditionCoversIt) {
  const auto lost = HasSubstr("m.yaml:8:9: this transition can never win");
  EXPECT_THAT(about_rivals("when: x < 30", "when: x <= 0"), lost);
  EXPECT_THAT(about_rivals("when: on or n > 1", "when: n == 2 and x > y"), lost);
  EXPECT_THAT(about_rivals("when: x > y", "when: y < x and on"), lost);
  EXPECT_THAT(about_rivals("when: foe.hp < 5", "when: foe.hp < 2"), lost);
  EXPECT_THAT(about_rivals("event: hurt", "event: hurt.fire, when: on"), lost);
  EXPECT_THAT(about_rivals("after: 2s", "after: 5s"), lost);
  EXPECT_THAT(about_rivals("when: on, for: 3s", "after: 1s"), HasSubstr("m.yaml:7:9: this"));
  EXPECT_THAT(about_rivals("when: x <= 0", "when: x < 30, priority: 1"), HasSubstr("m.yaml:7:9: "));
}

TEST(NeverWins, NotWhileItHasAChance) {
  EXPECT_EQ(about_rivals("when: x <= 0", "when: x < 30"), "");
  EXPECT_EQ(about_rivals("when: x < 30", "when: x <= 0, priority: 1"), "");
  EXPECT_EQ(about_rivals("when: x < 30, for: 1s", "when: x <= 0"), "");
  EXPECT_EQ(about_rivals("when: on, cooldown: 1s", "when: on"), "");
  EXPECT_EQ(about_rivals("when: x >= y", "when: y >= x"), "");
  EXPECT_EQ(about_rivals("after: 2s", "when: on"), "");
  EXPECT_EQ(about_rivals("event: hurt.fire", "event: hurt"), "");
  EXPECT_EQ(about_rivals("event: a", "event: [a, b]"), "");
  EXPECT_EQ(about_rivals("when: false", "event: a"), "");
}

TEST(NeverWins, WhenItsConditionCannotHold) {
  EXPECT_THAT(about_rivals("when: hp < 0", "event: e"), HasSubstr("\"hp < 0\" can never be true"));
  EXPECT_THAT(about_rivals("when: done", "event: e"), HasSubstr("has no \"do\""));
}

TEST(NeverWins, IsNotSaidOfWhatDependsOnTheRoom) {
  const std::string states = R"(  A:
    transitions:
      - { to: End, when: level == cave and on }
      - { to: End, when: level == town }
      - { to: End, when: n > 0 }
  End: { final: true })";
  EXPECT_EQ(warnings_about(states, "game.yaml"), "");
}

TEST(NeverWins, BehindAConditionThatHoldsItsTarget) {
  const std::string states = "  A:\n  Flee: { transitions: [] }\n  Down: { transitions: [] }\n";
  EXPECT_THAT(
      warnings_about(states +
                     "transitions: [{ to: Flee, when: hp < 30 }, { to: Down, when: hp <= 0 }]"),
      HasSubstr("can never win"));
  EXPECT_EQ(warnings_about(
                states + "transitions: [{ to: Down, when: hp <= 0 }, { to: Flee, when: hp < 30 }]"),
            "");
}

TEST(NeverWins, WhenItsActivityCannotEndThatWay) {
  const auto about = [](const std::string& activity, const std::string& ending) {
    return about_pair("event: e", "when: " + ending, "do: " + activity);
  };
  EXPECT_THAT(about("{ repeat: { do: { wait: 1s } } }", "done"), HasSubstr("never succeeds"));
  EXPECT_THAT(about("[{ wait: 1s }, { wait_until: on }]", "failed"), HasSubstr("never fails"));
  EXPECT_EQ(about("[{ wait: 1s }, { check: on }]", "failed"), "");
  EXPECT_EQ(about("{ race: [{ repeat: { do: { wait: 1s } } }, { wait: 1s }] }", "done"), "");
  EXPECT_THAT(warnings_about("  A: { transitions: { to: End, event: e } }\n  End: { final: true "
                             "}\ntransitions: { to: A, when: done }"),
              HasSubstr("ends the machine"));
}

TEST(IdleKeys, AreReported) {
  const auto about = [](const std::string& keys) {
    return warnings_about("  A: { " + keys + " }");
  };
  EXPECT_THAT(about("do: [{ repeat: { do: { wait: 1s } } }, { emit: a }]"),
              HasSubstr("5:47: this step never runs"));
  EXPECT_THAT(about("do: { selector: [{ wait: 1s }, { emit: a }] }"), HasSubstr("never fails"));
  EXPECT_THAT(about("parallel: true"), HasSubstr("\"parallel\" does nothing"));
  EXPECT_THAT(about("initial_run: { emit: a }"), HasSubstr("\"initial_run\" never runs"));
  const std::string lit = "enter: { send: { event: boom, delay: 1s, id: fuse } }, ";
  EXPECT_THAT(about(lit + "exit: { cancel: fuze }"), HasSubstr("did you mean \"fuse\""));
  EXPECT_EQ(about(lit + "exit: { cancel: fuse }"), "");
}

TEST(Flicker, IsFoundThroughAParallelState) {
  EXPECT_THAT(about_pair("when: x < 10", "when: x > 5", "parallel: true, states: { L: , R: }"),
              HasSubstr("will flicker"));
  EXPECT_EQ(about_pair("when: x < 10", "when: x > 5",
                       "parallel: true, states: { L: , R: { min_time: 1s } }"),
            "");
}

TEST(Flicker, ConditionsThatCanBothHold) {
  const auto overlap = HasSubstr("will flicker: both conditions can hold");
  EXPECT_THAT(about_pair("when: x < 10", "when: x > 5"), overlap);
  EXPECT_THAT(about_pair("when: foe.visible", "when: hp < 30"), overlap);
}

TEST(Flicker, ASharedThreshold) {
  EXPECT_THAT(about_pair("when: foe.distance <= 2", "when: foe.distance > 2"),
              HasSubstr("same value of foe.distance"));
  EXPECT_THAT(about_pair("when: x < 5", "when: x > 5"), HasSubstr("same value of x"));
  EXPECT_THAT(about_pair("when: x < y", "when: x >= y"), HasSubstr("same value"));
  EXPECT_THAT(about_pair("when: x > 0", "when: x <= 0", "rates: { x: -1 }"), HasSubstr("same"));
}

TEST(Flicker, IsNotExcusedByAnEventThatSetsTheValue) {
  EXPECT_THAT(
      warnings_about(
          R"(  A: { transitions: [{ to: B, when: x < 5 }, { event: e, run: { set: { x: 1 } } }] }
  B: { transitions: { to: A, when: x >= 5 } })"),
      HasSubstr("will flicker"));
}

TEST(Flicker, NotWithHysteresisOrADelay) {
  EXPECT_EQ(about_pair("when: x < 5", "when: x > 6"), "");
  EXPECT_EQ(about_pair("when: x < 5", "when: x >= 5, for: 1s"), "");
  EXPECT_EQ(about_pair("when: x < 5, cooldown: 1s", "when: x > 2"), "");
  EXPECT_EQ(about_pair("when: x < 5", "when: x >= 5", "min_time: 1s"), "");
}

TEST(Flicker, NotWhenTheTripChangesWhatTheConditionsRead) {
  EXPECT_EQ(about_pair("when: go", "when: go"), "");
  EXPECT_EQ(about_pair("when: on", "when: n > 0", "enter: { set: { on: false } }"), "");
  EXPECT_EQ(about_pair("when: on", "when: done", "do: { wait: 1s }"), "");
  EXPECT_EQ(about_pair("when: on", "when: grounded", "enter: { jump: 1 }"), "");
}

TEST(Flicker, NotForValuesThatDoNotWaverOrThatGoTogether) {
  EXPECT_EQ(about_pair("when: on", "when: not on"), "");
  EXPECT_EQ(about_pair("when: n > 3", "when: n <= 3"), "");
  EXPECT_EQ(about_pair("when: hp <= 0", "when: hp > 0"), "");
  EXPECT_EQ(about_pair("when: foe.distance < 2", "when: not foe.visible"), "");
}

TEST(LostEvents, AreFoundInAWholeGame) {
  const std::string machine =
      "  A: { enter: { send: alarm }, transitions: { event: alram, to: A, reenter: true } }";
  const std::string warnings = warnings_about(machine, "game.yaml");
  EXPECT_THAT(warnings, HasSubstr(R"("alram" is heard but never sent; did you mean "alarm"?)"));
  EXPECT_THAT(warnings, HasSubstr(R"("alarm" is sent but never heard)"));
  EXPECT_THAT(warnings_about(machine), Not(HasSubstr("never sent")));
  EXPECT_EQ(warnings_about("  A: { enter: { send: a.b }, transitions: { event: a } }", "game.yaml"),
            "");
}

TEST(LostEvents, ACompletionThatCannotHappen) {
  EXPECT_THAT(about_pair("event: done.state.A", "event: e"), HasSubstr("never happens"));
}

TEST(Analysis, SaysSoWhenABehaviourIsTooLarge) {
  std::string machine = "  A:\n    transitions:\n";
  for (int i = 0; i < 1500; ++i) machine += fmt::format("      - event: e{}\n", i);
  EXPECT_THAT(warnings_about(machine), HasSubstr("too large to analyse"));
}

}  // namespace
}  // namespace statecast::tools
