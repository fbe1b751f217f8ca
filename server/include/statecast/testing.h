// Runs scenarios in GoogleTest. Link statecast::server and GoogleTest itself. See docs/testing.md.
#pragma once

#include <gtest/gtest.h>

#include "statecast/scenario_driver.h"

namespace statecast {

/// A scenario that a test drives step by step. Its YAML is that of a scenario's file. After a
/// failure nothing more runs, and every later call gives that failure.
class ScenarioRun {
 public:
  /// `scenario` needs no name. Recordings are looked for in the game's `tests` folder.
  explicit ScenarioRun(const std::filesystem::path& game, std::string_view scenario = "{}",
                       Vocabulary vocabulary = Vocabulary::standard())
      : driver_(game, scenario, std::move(vocabulary)) {}

  /// Whether every expectation has held so far.
  ::testing::AssertionResult passes() const {
    const auto failure = driver_.failure();
    return failure ? ::testing::AssertionFailure() << *failure : ::testing::AssertionSuccess();
  }

  /// Runs one step, or a list of them.
  ::testing::AssertionResult run(std::string_view steps) {
    driver_.run(steps);
    return passes();
  }

  /// An expression's value, as a file would write it. Empty after a failure.
  std::string get(const std::string& expression) { return driver_.get(expression); }

 private:
  detail::ScenarioDriver driver_;
};

/// Registers each of a game's tests with GoogleTest, and returns their number. Call it before
/// RUN_ALL_TESTS; a static initialiser will do.
inline std::size_t register_game_tests(const std::string& suite_name,
                                       const std::filesystem::path& game,
                                       Vocabulary (*vocabulary)() = Vocabulary::standard) {
  struct Runner : ::testing::Test {
    detail::GameTest test;
    void TestBody() override {
      if (const auto failure = test.run()) ADD_FAILURE() << *failure;
    }
  };
  const std::vector<detail::GameTest> tests = detail::find_game_tests(game, vocabulary);
  for (const detail::GameTest& test : tests) {
    ::testing::RegisterTest(suite_name.c_str(), test.name.c_str(), nullptr, nullptr,
                            test.file.c_str(), test.line, [=] {
                              auto* runner = new Runner;
                              runner->test = test;
                              return runner;
                            });
  }
  return tests.size();
}

}  // namespace statecast
