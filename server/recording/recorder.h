// Writes a recording as a world runs.
#pragma once

#include <functional>

#include "content/sources.h"
#include "recording/blocks.h"
#include "recording/tick_batch.h"
#include "world/world.h"

namespace statecast {

/// Where a recording goes. Either function may throw RecordingError.
struct Tape {
  /// Takes a file's header, or one block.
  std::function<void(StoredBytes)> write;
  /// What is written next starts another file. Not needed without a limit.
  std::function<void()> next_file;
  std::uint64_t file_bytes = UINT64_MAX;
};

/// Every call may throw RecordingError. What was written before that is a valid recording that is
/// cut short, as it is after a crash.
class Recorder {
 public:
  /// `world` runs the game of `sources`, and may be on any tick.
  Recorder(Tape tape, std::shared_ptr<const Sources> sources, const World& world);
  Recorder(Tape tape, Sources sources, const World& world)
      : Recorder(std::move(tape), std::make_shared<const Sources>(std::move(sources)), world) {}

  /// Call it after each step. It writes twice for each second of the game.
  void record(std::span<const Command> commands);
  /// Writes at once the ticks that it holds.
  void flush();
  /// It does not read the world, which may have gone.
  void finish();

 private:
  using Blocks = std::vector<StoredBytes>;

  void begin_file();
  void roll_over();
  void write_end(bool is_continued);
  Blocks pack_keyframe();
  /// Sets the one field of a block with `add`.
  template <typename Table>
  StoredBytes pack(void (stored::BlockBuilder::*add)(flatbuffers::Offset<Table>),
                   flatbuffers::Offset<Table> table);
  /// Whether the file can take them, and after them the next ticks and its end.
  bool has_room_for(const Blocks& blocks) const;
  void write(Blocks blocks);

  const World& world_;
  Tape tape_;
  std::shared_ptr<const Sources> sources_;
  flatbuffers::FlatBufferBuilder builder_;
  TickBatch batch_;
  Tick last_keyframe_;
  std::uint64_t written_ = 0;             ///< To the present file,
  std::uint64_t opening_bytes_ = 0;       ///< and of that, before its first run of ticks.
  std::uint64_t latest_batch_bytes_ = 0;  ///< The bytes of the ticks of this half second.
  std::uint64_t largest_batch_bytes_ = 0;
};

}  // namespace statecast
