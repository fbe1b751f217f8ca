// From a keyframe's named fields back to a world.
#pragma once

#include "recording/blocks.h"
#include "world/world.h"

namespace statecast {

struct Keyframe {
  Snapshot snapshot;
  Hash digest = 0;  ///< That the world had.
};

/// Reads the row of blocks that comes next. Empty if the file ends first. Throws RecordingError
/// unless they make a world that is safe to run.
std::optional<Keyframe> read_keyframe(BlockReader& blocks, const Game& game);

/// The same, and throws unless that is the very world that was recorded.
std::optional<World> restore_world(BlockReader& blocks, const Game& game,
                                   const WorldOptions& options);

}  // namespace statecast
