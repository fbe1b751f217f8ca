// Finds and runs a game's tests: the scenarios and the recordings in its `tests` folder.
#pragma once

#include <map>

#include "tools/scenario/scenario.h"

namespace statecast::scenario {

struct Test {
  std::string name;
  std::filesystem::path file;
  int line = 0;
  std::optional<Node> scenario;  ///< Empty for a recording or an unreadable file.
  std::string problem;           ///< Why the file could not be read.
};

/// The tests in a file, or under a folder in path order. A recording that a scenario starts from is
/// not itself a test.
std::vector<Test> find_tests(const std::filesystem::path& path);

class Suite {
 public:
  Suite(std::filesystem::path game, Vocabulary vocabulary, std::vector<Override> overrides = {})
      : game_(std::move(game)),
        vocabulary_(std::move(vocabulary)),
        overrides_(std::move(overrides)) {}

  /// Loads and caches the game with `overrides`, and then the suite's own. Null on errors.
  const Content* game(std::span<const Override> overrides, Diagnostics& diagnostics);
  /// Options for a scenario whose recordings are in `folder`. They must not outlive the suite.
  ScenarioOptions options_for(const std::filesystem::path& folder, const TickObserver& on_tick = {},
                              const std::filesystem::path& record = {});

  /// `on_tick` may be empty. With `record`, the run is written to that new file.
  Verdict run(const Test& test, const TickObserver& on_tick = {},
              const std::filesystem::path& record = {});

 private:
  Verdict run_recording(const Test& test, const ScenarioOptions& options);

  std::filesystem::path game_;
  Vocabulary vocabulary_;
  std::vector<Override> overrides_;
  std::map<std::string, Content> compiled_;
};

}  // namespace statecast::scenario
