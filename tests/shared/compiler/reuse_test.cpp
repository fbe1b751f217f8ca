// Included files and variants.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

TEST(Reuse, AnIncludedMachineBringsItsStatesAndTakesTuning) {
  Files files = alone(R"(
states:
  Quick: { include: parts/blink.yaml, with: { time: 1 tick }, transitions: { to: Slow, when: done } }
  Slow: { include: parts/blink.yaml })");
  files["parts/blink.yaml"] = R"(
behaviour: blink
tuning: { time: 5 ticks }
variables: { blinks: int }
states:
  Shut: { transitions: { to: Open, after: time } }
  Open: { final: true, enter: { set: { blinks: blinks + 1 } } })";
  TestWorld sim{game_of(files)};
  sim.run(10);
  EXPECT_EQ(sim.take_log(), "Shut@0 Open@1 Shut@1 Open@6");
  EXPECT_EQ(sim.get("blinks"), "2");
}

TEST(Reuse, AVariantOverridesOnlyTuning) {
  Files files = alone(R"(
tuning: { wait: 2 ticks, longer: 2 * wait }
states: { A: { transitions: { to: B, after: longer } }, B: })");
  files["game.yaml"] = R"(
game: test
kinds: { it: it.yaml, slow: { behaviour: it.yaml, tuning: { wait: 5 ticks } } }
spawn: [{ kind: it }, { kind: slow }])";
  TestWorld sim{game_of(files)};
  sim.run(12);
  EXPECT_EQ(sim.take_log({1}), "A@0 B@4");
  EXPECT_EQ(sim.take_log({2}), "A@0 B@10");
}

/// A machine that has left.yaml and right.yaml as its two regions.
Files side_by_side(const std::string& left, const std::string& right, const std::string& top = "") {
  Files files =
      alone("\n" + top +
            "\nparallel: true\nstates: { L: { include: left.yaml }, R: { include: right.yaml } }");
  files["left.yaml"] = "behaviour: left\n" + left;
  files["right.yaml"] = "behaviour: right\n" + right;
  return files;
}

TEST(Reuse, ACompletionIsHeardOfTheNearestStateOfItsName) {
  const std::string part = R"(tuning: { time: 2 ticks }
states:
  Work:
    transitions: { event: done.state.Job, to: Rest }
    states: { Job: { states: { Busy: { transitions: { after: time, to: End } }, End: { final: true } } } }
  Rest:)";
  const std::string slower = "include: left.yaml\nwith: { time: 5 ticks }";
  TestWorld sim{game_of(
      side_by_side(part, slower, "transitions: { event: done.state.*, run: { emit: any } }"))};
  sim.run(6);
  EXPECT_EQ(sim.take_log(), "Busy@0 Busy@0 End@2 Rest@2 any@2 End@5 Rest@5 any@5");
  EXPECT_THAT(errors_of(side_by_side(part, slower, "transitions: { event: done.state.Job }")),
              HasSubstr(R"(could mean "L/Work/Job" or "R/Work/Job")"));
}

TEST(Reuse, FilesThatShareAVariableMustAgreeUnlessTheirIncluderDecides) {
  const auto errors = [](const std::string& right, const std::string& top = "") {
    return errors_of(side_by_side("variables: { n: int }", "variables: { n: " + right + " }", top));
  };
  const std::string own = "variables: { n: { type: int, initial: 7 } }";
  EXPECT_EQ(errors("{ type: int, initial: 0 }"), "");
  EXPECT_THAT(errors("{ type: int, max: 5 }"), HasSubstr("declared differently at left.yaml:2:14"));
  EXPECT_EQ(errors("{ type: int, max: 5 }", own), "");
  EXPECT_THAT(errors("float", own), HasSubstr("a float here and an int at it.yaml:2:14"));
  EXPECT_THAT(errors("{ type: int, bogus: 1 }", own), HasSubstr(R"(no key "bogus")"));
}

TEST(Reuse, TuningMustNotSetTwoCopiesOfADeclarationApart) {
  for (const std::string shared :
       {"senses: { foe: { sight: { notices: it, range: r } } }",
        "variables: { late: { type: bool, on_when: time > r, off_when: false } }"}) {
    const std::string part = "tuning: { r: 5, other: 1 }\n" + shared;
    const std::string retuned = "include: left.yaml\nwith: { r: 20 }";
    EXPECT_THAT(errors_of(side_by_side(part, retuned)), HasSubstr("included twice")) << shared;
    EXPECT_EQ(errors_of(side_by_side(part, retuned, part)), "");
    EXPECT_EQ(errors_of(side_by_side(part, "include: left.yaml\nwith: { other: 2 }")), "");
  }
  const std::string sense = "senses: { foe: { sight: { notices: it, range: 5 } } }";
  EXPECT_THAT(errors_of(side_by_side("senses: { foe: sihgt }", "", sense)),
              HasSubstr("no sense named"));
}

TEST(Reuse, AVariantCanBeTunedFurther) {
  const auto health = [](const std::string& variant, const std::vector<Override>& overrides = {}) {
    Files files = alone("\n" + variant);
    files["base.yaml"] =
        "behaviour: base\ntuning: { size: 1, armour: 0 }\nvariables: { hp: { type: int, initial: "
        "size + armour } }";
    files["captain.yaml"] = "behaviour: captain\ninclude: base.yaml\nwith: { size: 2 }";
    return TestWorld{game_of(files, overrides)}.get("hp");
  };
  EXPECT_EQ(health("include: captain.yaml"), "2");
  EXPECT_EQ(health("include: captain.yaml\nwith: { size: 3 }"), "3");
  EXPECT_EQ(health("include: captain.yaml\ntuning: { size: 4, own: 1 }"), "4");
  EXPECT_EQ(
      health("include: captain.yaml\nwith: { size: 3 }", {{"it.size", "5"}, {"it.armour", "10"}}),
      "15");
  EXPECT_EQ(health("tuning: { size: 9 }\nstates: { Part: { include: captain.yaml } }"), "2");
  EXPECT_THROW(health("include: captain.yaml\nwith: { sise: 3 }"), std::runtime_error);
}

}  // namespace
}  // namespace statecast::test
