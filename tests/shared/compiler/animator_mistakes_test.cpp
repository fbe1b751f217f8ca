#include <gmock/gmock.h>

#include "support/animator_world.h"

namespace statecast::test {
namespace {

using Mistakes = std::vector<std::pair<std::string, std::string>>;

const std::string stock =
    "\nparameters: { X: float, N: int }\nclips: { A: { length: 1s }, B: { length: 1s } }";

void expect_one_error(const Files& files, const std::string& words) {
  const std::string errors = errors_of(files);
  EXPECT_THAT(errors, testing::HasSubstr(words));
  EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
}

TEST(AnimatorMistake, InAStateIsNamedOnce) {
  for (const auto& [keys, words] : Mistakes{
           {"clip: C", R"(body.yaml:4:40: no clip named "C")"},
           {"clip: A, empty: true", "just one of"},
           {"speed: 2000", "from -1000 to 1000"},
           {"time: N", R"(no float parameter named "N")"},
           {"transitions: { to: B }", R"(needs a "when" or an "exit_time")"},
           {"transitions: { too: B, exit_time: 1 }", R"(did you mean "to")"},
           {"transitions: { to: B, exit: true, exit_time: 1 }", R"(either "to" or "exit: true")"},
           {"transitions: { to: Z, exit_time: 1 }", R"(no animator state named "Z")"},
           {"transitions: { to: B, exit_time: -1 }", "from 0 to"},
           {"transitions: { to: B, exit_time: 1, interrupted_by: sorce }",
            R"(did you mean "source")"},
           {"blend: { by: [X, X], motions: { at: 0, clip: A } }", R"(give it a "type")"},
           {"blend: { by: X, motions: [] }", "at least one motion"},
           {"blend: { by: X, motions: [{ at: 1, clip: A }, { at: 0, clip: B }] }",
            R"(rising "at")"},
           {"blend: { by: X, motions: { at: 0 } }", "just one of"},
           {"blend: { by: X, motions: { at: 0, clip: A, speed: 0 } }", "speed of 0"},
           {"blend: { type: direct, motions: { at: 0, clip: A } }", R"(needs a "weight")"},
           {"blend: { type: freeform_cartesian, by: [X, X], motions: { at: 0, clip: A } }",
            "needs a point"}}) {
    expect_one_error(
        animated(fmt::format("{}\nlayers: {{ Base: {{ states: {{ A: {{ {} }}, B: }} }} }}", stock,
                             keys)),
        words);
  }
}

TEST(AnimatorMistake, InTheTableOfClipsLeavesNoStateWithAClipThatIsNotThere) {
  expect_one_error(animated("\nclips: [A]\nlayers: { Base: { states: { A: { clip: '' } } } }"),
                   "but found a list");
}

TEST(AnimatorMistake, InALayerIsNamedOnce) {
  for (const auto& [layers, words] :
       Mistakes{{"L: { weight: 0.5, states: { A: } }", "first layer always"},
                {"L: { states: { A: } }, M: { weight: 2, states: { A: } }", "from 0 to 1"},
                {"L: { states: { A: } }, M: { sync: K }", R"(no layer named "K")"},
                {"L: { sync: L }", "is synced too"},
                {"L: { states: { A: } }, M: { sync: L, motions: { B: } }",
                 R"(no animator state named "B")"},
                {"L: { states: { A: }, mask: { parts: hed } }", R"(did you mean "head")"},
                {"L: { states: { M: { states: {} }, A: } }", "never reaches a state"},
                {"L: { initial: A, states: { M: { states: { A: } }, N: { states: { A: } } } }",
                 R"(could mean "M/A" or "N/A")"}}) {
    expect_one_error(animated(fmt::format("{}\nlayers: {{ {} }}", stock, layers)), words);
  }
}

TEST(AnimatorMistake, InWhatABehaviourAsksOfItIsNamedOnce) {
  for (const auto& [behaviour, words] :
       Mistakes{{"enter: { play: Z }", R"(it.yaml:3:16: no animator state named "Z")"},
                {"enter: { play: M }", "is a machine"},
                {"do: { wait_for_clip: Z }", R"(no animator state named "Z")"},
                {"do: { wait_for_fade: Bass }", R"(did you mean "Base")"},
                {"do: { wait_until: playing.Base/A }", R"(as in "Base.STATE")"},
                {"do: { wait_until: finished.Z }", R"(no animator state named "Z")"}}) {
    expect_one_error(animated(stock + "\nlayers: { Base: { states: { M: { states: { A: } } } } }",
                              "\n" + behaviour),
                     words);
  }
  expect_one_error(alone("\nenter: { play: A }"), R"(has no "animator")");
}

TEST(AnimatorMistake, InAParameterOrAnIncludeIsNamedOnce) {
  const std::string layers = "\nlayers: { Base: { states: {} } }";
  expect_one_error(animated("\nparameters: { N: { type: int, damping: 1s } }" + layers),
                   "only a float can be damped");
  expect_one_error(animated("\nparameters: { T: { type: trigger, follows: grounded } }" + layers),
                   "cannot follow");
  expect_one_error(animated("\ninclude: body.yaml"), "without end");
  expect_one_error(animated("\nmodel: it.yaml" + layers), "not a glTF model");
  expect_one_error(animated(""), R"(needs "layers")");
}

}  // namespace
}  // namespace statecast::test
