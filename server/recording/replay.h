// Replays a whole recording to verify it, or to record it again.
#pragma once

#include "recording/recorder.h"
#include "recording/replayer.h"

namespace statecast {

struct ReplayResult {
  Tick ticks;     ///< The last tick that matched.
  Hash hash = 0;  ///< The hash of that tick.
  Tick last;      ///< The last tick that was run.
  std::uint32_t recorded_simulation_version = simulation_version;
  /// The recording has no End block, as after a crash. Every tick that it does have was played.
  bool truncated = false;
  std::optional<Divergence> divergence;
  /// Why the replay could not start or finish: damage and its position, or a missing extension.
  std::string error;

  bool ok() const { return !divergence && error.empty(); }
  /// The replay reached the end, and any desync is explained by an older simulation version.
  bool is_usable() const { return error.empty() && (!divergence || divergence->is_expected()); }
  /// A message that says why the result is not `ok`.
  std::string failure() const;
};

/// `observe`, unless empty, is called on the first tick and after each step, and returns whether to
/// continue. With an observer, the world never resyncs to a keyframe.
ReplayResult replay(std::istream& recording, const Vocabulary& vocabulary,
                    WorldOptions options = {},
                    const std::function<bool(const Replayer&)>& observe = {});

/// Runs the recording's commands under this simulation version, and records the outcome. The new
/// recording gets its End block only if the result is usable.
ReplayResult record_again(std::istream& recording, const Vocabulary& vocabulary,
                          const RecordingSink& sink);

}  // namespace statecast
