// Scenarios, through the GoogleTest helper.
#include <gmock/gmock.h>
#include <statecast/testing.h>

#include "support/games.h"
#include "support/memory_recording.h"
#include "support/process.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

class Scenarios : public testing::Test {
 protected:
  Scenarios() {
    folder.write("game.yaml", R"(
game: pond
inputs: { move: stick, lean: axis, aim: angle, cursor: point, mark: entity, hop: button }
events: { splash: { size: float }, give: { amount: int, to: entity } }
messages:
  give: { with: { amount: { type: int, min: 1, initial: 3 }, to: entity }, per_second: 1, burst: 2 }
kinds: { frog: frog.yaml, child: child.yaml }
players: { kind: child, parameters: { name: { type: text, max: 8 } }, with: { name: join.name } }
spawn: { kind: frog, at: [5, 0, 0] })");
    folder.write("child.yaml", R"(
behaviour: child
variables: { name: text, hops: int, given: int }
do: { move: { direction: input.move, speed: 3 } }
transitions:
  - { when: input.hop.pressed, run: { set: { hops: hops + 1 } } }
  - { event: give, run: { set: { given: given + event.amount } } })");
    folder.write("frog.yaml", R"(
behaviour: frog
tuning: { nerve: 2 }
variables: { fright: float }
transitions: { event: splash, run: { set: { fright: event.size } } }
states:
  Sit: { transitions: { to: Dive, when: fright > nerve } }
  Dive: { enter: { emit: plop }, transitions: { to: Swim, after: 1s } }
  Swim:
    transitions: { to: Whirl, when: fright > 99 }
  Whirl:
    transitions: { to: Swim, when: fright > 99 })");
  }

  /// Empty if it passes.
  std::string report(const std::string& yaml) const {
    return ScenarioRun{folder.path(), "cast: { kermit: { find: frog } }\n" + yaml}
        .passes()
        .message();
  }

  const std::string splash = "{ at: 1s, send: { event: splash, to: kermit, with: { size: 3 } } }";
  Scratch folder;
};

TEST_F(Scenarios, AFailureIsShortAndSaysWhyAnExchangeFailed) {
  folder.write("frog.yaml", R"(
behaviour: frog
variables: { flies: { type: int, min: 0 }, meals: int }
transitions:
  - { every: 2 ticks, run: { set: { meals: meals + 1 } } }
  - { event: splash, run: { exchange: { do: { set: { flies: flies - 1 } } } } })");
  const std::string text = report("steps: [" + splash + ", { expect: kermit.flies == 1 }]");
  EXPECT_THAT(text, HasSubstr("kermit.flies = 0"));
  EXPECT_THAT(text, testing::ContainsRegex("exchange[^\n]*flies"));
  EXPECT_LT(std::ranges::count(text, '\n'), 16) << text;
}

TEST_F(Scenarios, EachSortOfExpectationPassesWhenItShouldAndOnlyThen) {
  const auto after_splash = [&](const std::string& step) {
    return report("steps: [" + splash + ", " + step + "]");
  };
  EXPECT_EQ(after_splash("{ expect: [in(kermit.Dive), time == 1, emitted.plop == 1] }"), "");
  EXPECT_EQ(after_splash("{ at: 2s, expect: in(kermit.Swim) }"), "");
  EXPECT_THAT(after_splash("{ at: 59 ticks, expect: in(kermit.Swim) }"),
              HasSubstr("on tick 59 (1.97s): expected in(kermit.Swim)"));
  EXPECT_EQ(after_splash("{ expect: in(kermit.Swim), within: 31 ticks }"), "");
  EXPECT_THAT(after_splash("{ expect: in(kermit.Swim), within: 1s }"), HasSubstr("within 1s"));
  EXPECT_EQ(after_splash("{ expect: in(kermit.Dive), for: 29 ticks }"), "");
  EXPECT_THAT(after_splash("{ expect: in(kermit.Dive), for: 1s }"), HasSubstr("on tick 60"));
  EXPECT_EQ(after_splash("{ states: { kermit: [Sit, Dive, Swim] } }"), "");
  EXPECT_THAT(after_splash("{ states: { kermit: [Swim, Dive] } }"),
              HasSubstr("expected kermit to enter Dive after Swim within 10s"));
  EXPECT_THAT(after_splash("{ at: 0.5s, expect: in(kermit.Sit) }"),
              HasSubstr("this time has passed already"));

  const std::string steps = "\nsteps: [" + splash + ", { wait: 2s }]";
  EXPECT_EQ(report("always: count.frog == 1\nnever: in(kermit.Whirl)" + steps), "");
  EXPECT_THAT(report("always: kermit.fright == 0" + steps), HasSubstr("on tick 30"));
  EXPECT_THAT(report("never: in(kermit.Swim)" + steps), HasSubstr("on tick 60"));
  EXPECT_EQ(report("set: { frog.nerve: 5 }\nnever: in(kermit.Dive)" + steps), "");
}

TEST_F(Scenarios, AFailureShowsThePlaceTheTickTheValuesAndTheLastTransitions) {
  const std::string text =
      report("steps:\n  - " + splash + "\n  - { expect: kermit.fright > 4, within: 0.5s }");
  EXPECT_THAT(text, HasSubstr("(C++):4:15: on tick 44 (1.47s): expected kermit.fright > 4 within "
                              "0.5s\n  kermit.fright = 3\n"));
  EXPECT_THAT(text, HasSubstr("kermit (frog 1) is in Dive, at [5.00, 0.00, 0.00]"));
  EXPECT_THAT(text,
              HasSubstr("tick 30    Sit -> Dive, when fright > nerve [fright = 3, nerve = 2]"));
  EXPECT_THAT(text, HasSubstr("Dive -> Swim, after 1s"));
}

TEST_F(Scenarios, AVelocityCanBeSet) {
  EXPECT_EQ(report("steps: [{ set: { kermit.velocity: [0, 9, 0] } }, { wait: 0.4s }, { expect: "
                   "kermit.position.y > 1.9 }]"),
            "");
}

TEST_F(Scenarios, AMachineThatRunsAwayFailsIt) {
  EXPECT_THAT(report("steps: [{ set: { kermit.fright: 100 } }, { wait: 2s }]"),
              HasSubstr("frog 1 did not settle"));
}

TEST_F(Scenarios, ATestCanDriveOneStepByStep) {
  ScenarioRun pond{folder.path(), "cast: { ada: { join: { name: Ada L }, at: [1, 0, 1] } }"};
  EXPECT_EQ(pond.get("ada.name"), "'Ada L'");
  ASSERT_TRUE(pond.run(
      "input: { ada: { move: [0, 0, 1], lean: -0.5, aim: 90, cursor: [1, 2, 3], mark: ada } }"));
  ASSERT_TRUE(pond.run("[{ tap: { ada: hop } }, { wait: 1s }, { tap: { ada: hop } }]"));
  EXPECT_EQ(pond.get("ada.hops"), "2");
  EXPECT_EQ(pond.get("ada.position"), "[1, 0, 4.1]");
  EXPECT_EQ(pond.get("ada.input.cursor * ada.input.lean"), "[-0.5, -1, -1.5]");
  EXPECT_TRUE(pond.run("expect: [ada.input.mark == ada, ada.input.aim == 90]"));

  EXPECT_TRUE(pond.run(R"yaml(
- cast: { toad: { spawn: frog, at: ada.position, in: Swim }, other: { find: frog } }
- expect: [count.frog == 2, in(toad.Swim), in(other.Sit), toad.home.z > 4]
- remove: [ada, toad]
- expect: not ada.exists and not toad.exists)yaml"));
  EXPECT_THAT(pond.run("[{ force: { toad: Sit } }, { wait: 1s }]").message(),
              HasSubstr("toad is not there"));
  EXPECT_FALSE(pond.run("wait: 1s"));
}

TEST_F(Scenarios, MistakesAreNamedBeforeAnythingRuns) {
  const std::map<std::string, std::string> mistakes{
      {"expect: in(kermit.Swam)", R"(kermit has no state named "Swam"; did you mean "Swim"?)"},
      {"expect: in(Swim)", "say whose state this is"},
      {"expect: kermit.hops == 0", R"(kermit has no variable named "hops")"},
      {"expect: kermet.exists", R"(did you mean "kermit)"},
      {"expect: 1 < 2", "it tests nothing"},
      {"expect: []", "expected a condition"},
      {"states: { kermit: [] }", "expected states"},
      {"wait: 1s, within: 2s", R"("within" goes with)"},
      {"wait: 1s, remove: kermit", "a step does one thing"},
      {"wait: -1s", "expected a fixed time"},
      {"wiat: 1s", R"(did you mean "wait"?)"},
      {"tap: { kermit: hop }", "kermit reads no input"},
      {"send: { event: splosh, to: kermit }", R"(did you mean "splash"?)"},
      {"send: { event: splash }", R"(needs "to")"},
      {"send: { event: give, refused: true }", "which player"},
      {"set: { fright: 1 }", "as in hero.health"},
      {"cast: { kermit: { spawn: frog } }", R"(the name "kermit" is taken)"},
      {"cast: { a: { at: [0, 0, 0] } }", R"(needs one of "join")"}};
  for (const auto& [step, message] : mistakes) {
    const std::string text = report("steps: [{ expect: count.frog == 9 }, { " + step + " }]");
    EXPECT_THAT(text, HasSubstr(message)) << step;
    EXPECT_THAT(text, testing::Not(HasSubstr("on tick"))) << step;
  }
}

TEST_F(Scenarios, APlayersMessageIsJudgedAsTheServerJudgesIt) {
  const auto sending = [&](const std::string& keys, const std::string& then = "ada.given == 0") {
    return report("steps: [{ cast: { ada: { join: {} } } }, { send: { event: give, from: ada" +
                  keys + " } }, { expect: " + then + " }]");
  };
  EXPECT_EQ(sending("", "ada.given == 3"), "") << "its default";
  EXPECT_EQ(sending(", to: ada, with: { amount: 5, to: kermit }", "ada.given == 5"), "");
  EXPECT_THAT(sending(", to: ada, with: { amount: -5 }"),
              HasSubstr(R"(the server refuses "give": "amount" must be at least 1)"));
  EXPECT_THAT(sending(", to: kermit"), HasSubstr("goes to that player"));

  EXPECT_EQ(sending(", with: { amount: -5 }, refused: True"), "");
  EXPECT_EQ(sending(", with: { amount: -5 }, refused: at least 1"), "");
  EXPECT_THAT(sending(", with: { amount: -5 }, refused: too often"),
              HasSubstr("but the reason is"));
  EXPECT_THAT(sending(", refused: true"), HasSubstr("but the server takes it"));
}

TEST_F(Scenarios, AMessageMustKeepToItsRateAndNameWhatIsInView) {
  EXPECT_EQ(report(R"(steps:
  - cast: { ada: { join: {} } }
  - send: { event: give, from: ada }
  - send: { event: give, from: ada }
  - send: { event: give, from: ada, refused: too often }
  - send: { event: splash, from: ada, refused: no message named }
  - place: { kermit: [60, 0, 0] }
  - wait: 1s
  - send: { event: give, from: ada, with: { to: kermit }, refused: in view }
  - send: { event: give, from: kermit, to: ada, with: { amount: -1 } }
  - expect: ada.given == 5)"),
            "");
}

TEST_F(Scenarios, AJoinIsJudgedAsTheServerJudgesIt) {
  EXPECT_THAT(report("steps: [{ cast: { ada: { join: { name: Adalovelace } } } }, { wait: 1s }]"),
              HasSubstr(R"(refuses this join: "name" must be at most 8 characters long)"));
}

TEST_F(Scenarios, OneMayStartFromARecordingUnderTodaysFiles) {
  Diagnostics diagnostics;
  const Content old = load_game(folder.path(), {}, Vocabulary::standard(), diagnostics).value();
  folder.write(
      "tests/bug.screc",
      MemoryRecording::of_bots(
          old, 120, 1, UINT64_MAX,
          [](Ticks tick, std::vector<Command>& commands) {
            if (tick == 20 || tick == 90)
              commands.emplace_back(
                  Order{Order::Type::SendEvent, {1}, "splash", {Fixed::from_int(tick / 10).raw()}});
          })
          .bytes);
  EXPECT_EQ(report("from: bug.screc\nsteps: { at: 3s, expect: in(kermit.Dive) }"), "");

  folder.write("frog.yaml",
               edited(old.sources.files, "frog.yaml", "nerve: 2", "nerve: 50").at("frog.yaml"));
  const std::string from = "from: { recording: bug.screc, at: 2s";
  EXPECT_EQ(report(from + " }\nsteps: [{ expect: [time == 2, kermit.fright == 2, count.child == 1] "
                          "}, { at: 3s, expect: [kermit.fright == 9, in(kermit.Sit)] }]"),
            "");
  EXPECT_EQ(report(from + ", inputs: false }\nsteps: { at: 4s, expect: kermit.fright == 2 }"), "");
  EXPECT_THAT(report("from: { recording: bug.screc, at: 5s }"),
              HasSubstr("it ends on tick 120, before tick 150"));
  EXPECT_THAT(report("from: none.screc"), HasSubstr("none.screc: cannot read it"));
}

// NOLINTNEXTLINE(cert-err58-cpp): gtest_main leaves no other place to register tests.
const std::size_t dungeon_tests =
    register_game_tests("DungeonScenarios", STATECAST_SOURCE_DIR "/examples/dungeon");

TEST(GameTests, AreRegisteredOneByOne) { EXPECT_EQ(dungeon_tests, 3); }

}  // namespace
}  // namespace statecast::test
