// Writes a recording as a world runs.
#pragma once

#include "content/load.h"
#include "recording/blocks.h"
#include "recording/tick_run.h"
#include "world/world.h"

namespace statecast {

/// Every call may throw RecordingError. What was written before that is a valid recording that is
/// cut short, as it is after a crash.
class Recorder {
 public:
  /// `world` is on tick 0, made from `sources` with `seed`.
  Recorder(Sink sink, const Sources& sources, std::uint64_t seed, const World& world);

  /// Call it after each step. It writes once for each second of the game.
  void record(std::span<const Command> commands);
  void finish();

 private:
  void write_ticks();
  void write_keyframes();
  void write(flatbuffers::Offset<stored::Block> block);

  const World& world_;
  BlockWriter blocks_;
  flatbuffers::FlatBufferBuilder builder_;
  TickRun run_{.first = {1}};
  Tick last_keyframe_;
};

}  // namespace statecast
