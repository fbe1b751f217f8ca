// A recording's commands against today's files, beside the game that was recorded.
#pragma once

#include "recording/difference.h"
#include "recording/recorder.h"
#include "recording/replay.h"

namespace statecast {

struct RegressionOptions {
  /// Today's world is recorded here, to the end, if this can write.
  Tape accept;
  /// Hears of each tick of today's world, which explains every entity.
  std::function<void(const World&)> observe;
};

struct LockstepResult {
  /// Of the recording against itself. Its `ticks` and `hash` are today's last that were the same.
  ReplayResult replay;
  /// Today's files take the place of the last version in the recording, from this tick on.
  Tick from;
  Tick last;  ///< That was run.
  std::optional<Difference> first;
  /// If `first` is not in an entity's states: the first that is, within a minute of it.
  std::optional<Difference> first_in_states;

  bool ok() const { return replay.ok() && !first; }
  /// Why it is not `ok`, for people.
  std::string failure(Ticks tick_rate) const;
};

LockstepResult run_lockstep(std::istream& recording, const Outline& outline, const Content& today,
                            const Vocabulary& vocabulary, const RegressionOptions& options = {});

}  // namespace statecast
