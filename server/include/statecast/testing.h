// Scenarios in GoogleTest. Link statecast::server and GoogleTest itself. See docs/testing.md.
#pragma once

#include <gtest/gtest.h>

#include "content/yaml/yaml.h"
#include "tools/scenario/suite.h"

namespace statecast {

/// A scenario that a test drives step by step. Its YAML is that of a scenario's file. After a
/// failure nothing more runs, and every later call gives that failure.
class ScenarioRun {
 public:
  /// `scenario` needs no name. Recordings are looked for in the game's `tests` folder.
  explicit ScenarioRun(const std::filesystem::path& game, std::string_view scenario = "{}",
                       Vocabulary vocabulary = Vocabulary::standard())
      : suite_(game, std::move(vocabulary)) {
    Node document = parse(scenario);
    if (document.is_map() && document.find("scenario") == nullptr)
      document.set("scenario", Node::scalar("in C++"));
    if (mistakes_.ok()) scenario_.emplace(document, suite_.setting(game / "tests"));
  }
  ScenarioRun(const ScenarioRun&) = delete;
  ScenarioRun& operator=(const ScenarioRun&) = delete;

  /// Whether all has come true so far.
  ::testing::AssertionResult passes() const {
    if (!mistakes_.ok())
      return ::testing::AssertionFailure() << to_string(mistakes_.errors().front());
    const scenario::Verdict& verdict = scenario_->verdict();
    return verdict.passed() ? ::testing::AssertionSuccess()
                            : ::testing::AssertionFailure() << "\n"
                                                            << verdict.report;
  }

  /// Runs one step, or a list of them.
  ::testing::AssertionResult run(std::string_view steps) {
    const Node document = parse(steps);
    if (mistakes_.ok()) scenario_->perform(document);
    return passes();
  }

  /// An expression's value, as a file would write it. Empty after a failure.
  std::string get(const std::string& expression) {
    return mistakes_.ok() ? scenario_->evaluate(Node::scalar(expression, Place::in_file("(C++)")))
                          : "";
  }

 private:
  Node parse(std::string_view yaml) { return read_yaml(yaml, "(C++)", mistakes_).value_or(Node{}); }

  scenario::Suite suite_;
  Diagnostics mistakes_;
  std::optional<scenario::Scenario> scenario_;
};

/// Makes each of a game's tests a test of GoogleTest. Call it before RUN_ALL_TESTS, even to
/// initialise a static. Returns how many there are.
inline std::size_t register_game_tests(const std::string& suite_name,
                                       const std::filesystem::path& game,
                                       Vocabulary (*vocabulary)() = Vocabulary::standard) {
  struct GameTest : ::testing::Test {
    std::function<void()> body;
    void TestBody() override { body(); }
  };
  const std::vector<scenario::Test> tests = scenario::find_tests(game / "tests");
  for (const scenario::Test& test : tests) {
    std::string name = test.name;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    ::testing::RegisterTest(
        suite_name.c_str(), name.c_str(), nullptr, nullptr, test.file.c_str(), test.line, [=] {
          auto* made = new GameTest;
          made->body = [=] {
            const scenario::Verdict verdict = scenario::Suite{game, vocabulary()}.run(test);
            EXPECT_TRUE(verdict.passed()) << verdict.report;
          };
          return made;
        });
  }
  return tests.size();
}

}  // namespace statecast
