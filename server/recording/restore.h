// From a keyframe's named fields back to a world.
#pragma once

#include "recording/blocks.h"
#include "world/world.h"

namespace statecast {

struct Keyframe {
  Snapshot snapshot;
  Hash digest = 0;  ///< That the world had.
};

/// Puts a keyframe together from its row of blocks.
class KeyframeReader {
 public:
  /// Both must outlive it.
  KeyframeReader(const BlockReader& blocks, const Game& game) : blocks_(blocks), game_(game) {}

  /// Takes the block that `blocks` last gave. Gives the keyframe if that ends the row. Throws
  /// RecordingError unless they make a world that is safe to run.
  std::optional<Keyframe> add(const stored::Keyframe& block);
  /// Throws RecordingError unless that is the very world that was recorded.
  World restore(const Keyframe& keyframe, const WorldOptions& options) const;

 private:
  const BlockReader& blocks_;
  const Game& game_;
  Snapshot snapshot_;
};

/// These read the row of blocks that comes next, and are empty if the file ends first.
std::optional<Keyframe> read_keyframe(BlockReader& blocks, const Game& game);

}  // namespace statecast
