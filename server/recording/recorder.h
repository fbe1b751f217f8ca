// Writes a recording as a world runs.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>

#include "content/sources.h"
#include "recording/blocks.h"
#include "recording/keyframe_schedule.h"
#include "recording/tick_batch.h"
#include "world/world.h"

namespace statecast {

/// Where a recording goes. Each function may throw RecordingError.
struct RecordingSink {
  /// Takes a file's header, or one block.
  std::function<void(StoredBytes)> write;
  /// Starts another file. It may be empty if `file_bytes` sets no limit.
  std::function<void()> next_file;
  std::uint64_t file_bytes = UINT64_MAX;
  /// If set, it takes each keyframe as a function that encodes a copy of the world into blocks.
  /// Call that function once, on any thread, and store its blocks in order with those given to
  /// `write`. The game that the world started with must outlive the function. Shortly before a
  /// large world's keyframe, it also gets a function that prepares memory for the copy, and returns
  /// no blocks.
  std::function<void(std::function<std::vector<StoredBytes>()>)> write_later;
};

/// Every call may throw RecordingError. What was written before the error is a valid but truncated
/// recording, as after a crash.
class Recorder {
 public:
  /// `world` runs the game of `sources`, and may be on any tick.
  Recorder(RecordingSink sink, std::shared_ptr<const Sources> sources, const World& world);
  Recorder(RecordingSink sink, Sources sources, const World& world)
      : Recorder(std::move(sink), std::make_shared<const Sources>(std::move(sources)), world) {}

  /// Call it after each step. Ticks are buffered, and written twice per second of game time. `work`
  /// is what the step cost: costly steps bring the next keyframe forward.
  void record(std::span<const Command> commands, std::chrono::nanoseconds work = {});
  /// Writes the buffered ticks now.
  void flush();
  /// Flushes, and writes a keyframe of the present tick unless there is one already. If the file
  /// has no room for the keyframe, it opens the next file.
  void write_keyframe();
  /// Ends this file, and starts the next from the present tick. The sink must have `next_file`.
  void roll_over();
  /// False until the file has grown to twice the size of its opening blocks.
  bool may_roll_over() const { return written_ >= 2 * opening_bytes_; }
  /// Writes the End block. It does not read the world, which may have been destroyed.
  void finish();

 private:
  using Blocks = std::vector<StoredBytes>;

  /// A keyframe that the sink was given to encode. Its size is estimated until it is encoded.
  struct DeferredKeyframe {
    std::shared_ptr<const std::atomic<std::uint64_t>> bytes;  ///< Zero until it is encoded.
    std::uint64_t estimate = 0;
    std::size_t world_bytes = 0;
    bool opens_file = false;
    bool is_in_current_file = true;
  };

  struct PreparedBuffers {
    CopyBuffers buffers;  ///< The sink's thread owns them until they are ready.
    std::atomic<bool> is_ready = false;
  };

  void begin_file();
  void write_end(bool is_continued);
  /// Has the sink take the page faults of the next copy of the world.
  void prepare_buffers();
  void defer_keyframe(bool opens_file);
  std::uint64_t estimate_keyframe() const;
  /// Replaces the estimates of the keyframes that have been encoded with their real sizes.
  void collect_keyframe_sizes();
  /// Whether the file has room for `bytes`, then the next batch of ticks and the End block.
  bool has_room_for(std::uint64_t bytes) const;
  void write(Blocks blocks);

  const World& world_;
  RecordingSink sink_;
  std::shared_ptr<const Sources> sources_;
  flatbuffers::FlatBufferBuilder builder_;
  TickBatch batch_;
  Tick game_since_;  ///< The current file's first tick with the present version of the game.
  KeyframeSchedule schedule_{world_};
  std::shared_ptr<PreparedBuffers> buffers_;  ///< Null unless a keyframe is nearly due.
  std::deque<DeferredKeyframe> deferred_;     ///< Oldest first.
  /// The last encoded keyframe's size over its world's size. The first value is a high guess.
  double keyframe_ratio_ = 0.5;
  std::uint64_t written_ = 0;             ///< Bytes written to the current file.
  std::uint64_t opening_bytes_ = 0;       ///< Bytes before the file's first batch of ticks.
  std::uint64_t latest_batch_bytes_ = 0;  ///< Bytes of ticks in the current half second.
  std::uint64_t largest_batch_bytes_ = 0;
};

}  // namespace statecast
