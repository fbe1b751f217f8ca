// Writes a recording as a world runs.
#pragma once

#include <functional>

#include "content/sources.h"
#include "recording/blocks.h"
#include "recording/tick_batch.h"
#include "world/world.h"

namespace statecast {

/// Where a recording goes. Either function may throw RecordingError.
struct RecordingSink {
  /// Takes a file's header, or one block.
  std::function<void(StoredBytes)> write;
  /// Starts another file. It may be empty if `file_bytes` sets no limit.
  std::function<void()> next_file;
  std::uint64_t file_bytes = UINT64_MAX;
};

/// Every call may throw RecordingError. What was written before the error is a valid but truncated
/// recording, as after a crash.
class Recorder {
 public:
  /// `world` runs the game of `sources`, and may be on any tick.
  Recorder(RecordingSink sink, std::shared_ptr<const Sources> sources, const World& world);
  Recorder(RecordingSink sink, Sources sources, const World& world)
      : Recorder(std::move(sink), std::make_shared<const Sources>(std::move(sources)), world) {}

  /// Call it after each step. Ticks are buffered, and written twice per second of game time.
  void record(std::span<const Command> commands);
  /// Writes the buffered ticks now.
  void flush();
  /// Writes the End block. It does not read the world, which may have been destroyed.
  void finish();

 private:
  using Blocks = std::vector<StoredBytes>;

  void begin_file();
  void roll_over();
  void write_end(bool is_continued);
  Blocks pack_keyframe();
  /// Builds and compresses a block whose only field, set by `add`, is `table`.
  template <typename Table>
  StoredBytes pack(void (stored::BlockBuilder::*add)(flatbuffers::Offset<Table>),
                   flatbuffers::Offset<Table> table);
  /// Whether the file has room for `blocks`, then the next batch of ticks and the End block.
  bool has_room_for(const Blocks& blocks) const;
  void write(Blocks blocks);

  const World& world_;
  RecordingSink sink_;
  std::shared_ptr<const Sources> sources_;
  flatbuffers::FlatBufferBuilder builder_;
  TickBatch batch_;
  Tick last_keyframe_;
  std::uint64_t written_ = 0;             ///< Bytes written to the current file.
  std::uint64_t opening_bytes_ = 0;       ///< Bytes before the file's first batch of ticks.
  std::uint64_t latest_batch_bytes_ = 0;  ///< Bytes of ticks in the current half second.
  std::uint64_t largest_batch_bytes_ = 0;
};

}  // namespace statecast
