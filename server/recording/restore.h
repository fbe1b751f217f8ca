// Restores a world from a keyframe's named fields.
#pragma once

#include "recording/blocks.h"
#include "world/world.h"

namespace statecast {

struct DecodedKeyframe {
  Snapshot snapshot;
  Hash digest = 0;  ///< The digest of the recorded world.
};

/// Assembles a keyframe from its consecutive blocks.
class KeyframeReader {
 public:
  /// Both references must outlive the reader.
  KeyframeReader(const BlockReader& blocks, const Game& game) : blocks_(blocks), game_(game) {}

  /// Adds the block that `blocks` last returned. Returns the keyframe if that block completes it.
  /// Throws RecordingError unless the blocks describe a world that is safe to run.
  std::optional<DecodedKeyframe> add(const stored::Keyframe& block);
  /// Throws RecordingError unless the restored world has the recorded digest.
  World restore(const DecodedKeyframe& keyframe, const WorldOptions& options) const;

 private:
  const BlockReader& blocks_;
  const Game& game_;
  Snapshot snapshot_;
};

/// Reads the keyframe whose blocks come next. Returns nothing if the file ends first.
std::optional<DecodedKeyframe> read_keyframe(BlockReader& blocks, const Game& game);

}  // namespace statecast
