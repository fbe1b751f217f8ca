// A game's tests: the scenarios and the recordings in its `tests` folder.
#pragma once

#include <map>

#include "tools/scenario/scenario.h"

namespace statecast::scenario {

struct Test {
  std::string name;
  std::filesystem::path file;
  int line = 0;
  std::optional<Node> scenario;  ///< If not, it is a recording or could not be read.
  std::string problem;           ///< Why it could not be read.
};

/// Those in a file, or under a folder by the order of their paths. A recording that one of the
/// scenarios starts from is not a test itself.
std::vector<Test> find_tests(const std::filesystem::path& path);

class Suite {
 public:
  Suite(std::filesystem::path game, Vocabulary vocabulary, std::vector<Override> overrides = {})
      : game_(std::move(game)),
        vocabulary_(std::move(vocabulary)),
        overrides_(std::move(overrides)) {}

  /// With its own overrides after these. It compiles each version once. Null if it has errors.
  const Content* game(std::span<const Override> overrides, Diagnostics& diagnostics);
  /// For a scenario whose recordings are in `folder`. It must not outlive the suite.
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
