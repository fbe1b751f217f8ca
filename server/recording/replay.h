// Verifies a whole recording.
#pragma once

#include "recording/replayer.h"

namespace statecast {

struct ReplayResult {
  Tick ticks;     ///< The last that matched.
  Hash hash = 0;  ///< Of that tick.
  /// The recording has no end, as after a crash. All that it does have was played.
  bool truncated = false;
  std::optional<Divergence> divergence;
  /// Why it could not be played, or not to its end: damage and its place, or a missing extension.
  std::string error;

  bool ok() const { return !divergence && error.empty(); }
  /// Why it is not `ok`, for people.
  std::string failure() const;
};

/// `observe`, unless empty, is called on the first tick and after each step. It returns whether to
/// go on.
ReplayResult replay(std::istream& recording, const Vocabulary& vocabulary,
                    WorldOptions options = {},
                    const std::function<bool(const Replayer&)>& observe = {});

}  // namespace statecast
