// Uses a recording as a regression test, by comparing the recorded game with today's files.
#pragma once

#include "recording/difference.h"
#include "recording/recorder.h"
#include "recording/replay.h"

namespace statecast {

struct RegressionOptions {
  /// If this sink can write, today's world is recorded to it, up to the recording's end.
  RecordingSink accept;
  /// Called on each tick of today's world, in which every entity's decisions are traced.
  std::function<void(const World&)> observe;
};

struct RegressionResult {
  /// The recording's own replay, except that `ticks` and `hash` are of today's last matching tick.
  ReplayResult replay;
  /// From this tick on, today's files replace the last version of the game in the recording.
  Tick from;
  Tick last;  ///< The last tick that was run.
  std::optional<Difference> first;
  /// If `first` is not a difference in states: the first such difference in the next minute.
  std::optional<Difference> first_in_states;

  bool ok() const { return replay.ok() && !first; }
  /// A message that says why the result is not `ok`.
  std::string failure(Ticks tick_rate) const;
};

RegressionResult run_regression(std::istream& recording, const RecordingIndex& index,
                                const Content& today, const Vocabulary& vocabulary,
                                const RegressionOptions& options = {});

}  // namespace statecast
