// One scenario, from its document to its verdict. docs/testing.md is the contract.
#pragma once

#include "recording/files.h"
#include "tools/scenario/runner.h"

namespace statecast::scenario {

struct Verdict {
  enum class Result : std::uint8_t { Passed, Failed, Malformed };

  Result result = Result::Passed;
  Tick tick;           ///< The last that ran.
  std::string report;  ///< Where and why it failed, or what a pass left out. Safe to print.

  bool passed() const { return result == Result::Passed; }
};

struct ScenarioOptions {
  /// The game with these overrides. Reports its errors, and gives null if there are any.
  std::function<const Content*(std::span<const Override>, Diagnostics&)> game;
  const Vocabulary& vocabulary;
  std::filesystem::path folder;  ///< In which recordings are looked for.
  TickObserver on_tick;          ///< May be empty.
  std::filesystem::path record;  ///< A new file to record it in, unless empty.
};

/// The file that a scenario's `from` names.
std::filesystem::path recording_named_by(const Node& from, const std::filesystem::path& folder);

class Scenario {
 public:
  /// Reads it whole, and runs it if it has no mistakes.
  Scenario(const Node& document, const ScenarioOptions& options);

  const Verdict& verdict() const { return verdict_; }
  /// Runs further steps, unless it has failed.
  void run_steps(const Node& list);
  /// As a file would write it. Empty, and the scenario has failed, if the expression has a mistake.
  std::string evaluate(const Node& expression);
  /// Runs what is still due, and any inputs that a recording has left.
  void finish();

 private:
  /// Runs `work` unless there is a mistake or has been a failure, and makes the verdict.
  void attempt(const std::function<void()>& work);

  Place place_;
  Diagnostics diagnostics_;
  std::optional<ScenarioRoles> roles_;
  std::optional<RecordingFiles> files_;
  std::optional<ScenarioRunner> runner_;
  Verdict verdict_;
};

}  // namespace statecast::scenario
