// Plays a recording again from the files and commands inside it, and compares every tick.
#pragma once

#include <istream>
#include <optional>
#include <string>

#include "compiler/vocabulary.h"
#include "core/hash.h"
#include "core/ids.h"

namespace statecast {

struct Divergence {
  Tick tick;
  /// A hash does not tell where a difference lies. These are the first that differ in the next
  /// keyframe, if there is one.
  EntityId entity;
  std::string field;
  Tick keyframe;
};

struct ReplayResult {
  Tick ticks;     ///< The last that matched.
  Hash hash = 0;  ///< Of that tick.
  /// The recording has no end, as after a crash. All that it does have was played.
  bool truncated = false;
  std::optional<Divergence> divergence;
  /// Why it could not be played, or not to its end: damage and its place, or a missing extension.
  std::string error;
  std::uint32_t recorded_simulation_version = 0;

  bool ok() const { return !divergence && error.empty(); }
};

struct ReplayOptions {
  bool wake_everyone = false;
};

ReplayResult replay(std::istream& recording, const Vocabulary& vocabulary,
                    const ReplayOptions& options = {});

}  // namespace statecast
