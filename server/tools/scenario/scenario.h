// Compiles and runs one scenario, and gives its verdict. docs/testing.md describes the format.
#pragma once

#include "recording/files.h"
#include "tools/scenario/runner.h"

namespace statecast::scenario {

struct Verdict {
  enum class Result : std::uint8_t { Passed, Failed, Malformed };

  Result result = Result::Passed;
  Tick tick;           ///< The last tick that ran.
  std::string report;  ///< Where and why it failed, or what a pass left out. Safe to print.

  bool passed() const { return result == Result::Passed; }
};

struct ScenarioOptions {
  /// Loads the game with these overrides. On errors, it reports them and returns null.
  std::function<const Content*(std::span<const Override>, Diagnostics&)> game;
  const Vocabulary& vocabulary;
  std::filesystem::path folder;  ///< Where recordings are looked for.
  TickObserver on_tick;          ///< May be empty.
  std::filesystem::path record;  ///< If not empty, a new file to record the run in.
};

/// The file that a scenario's `from` names.
std::filesystem::path recording_named_by(const Node& from, const std::filesystem::path& folder);

class Scenario {
 public:
  /// Compiles the whole document, and runs it if it has no errors.
  Scenario(const Node& document, const ScenarioOptions& options);

  const Verdict& verdict() const { return verdict_; }
  /// Runs further steps, unless the scenario has failed.
  void run_steps(const Node& list);
  /// Formats an expression's value. If it has an error, the scenario fails and the result is empty.
  std::string evaluate(const Node& expression);
  /// Runs the pending actions, and any inputs that a recording has left.
  void finish();

 private:
  /// Runs `work` unless there has been an error or a failure, and updates the verdict.
  void attempt(const std::function<void()>& work);

  Place place_;
  Diagnostics diagnostics_;
  std::optional<ScenarioRoles> roles_;
  std::optional<RecordingFiles> files_;
  std::optional<ScenarioRunner> runner_;
  Verdict verdict_;
};

}  // namespace statecast::scenario
