// Reads a recording tick by tick, and checks the order of its blocks. It does not run the game.
#pragma once

#include <functional>

#include "recording/blocks.h"
#include "recording/tick_batch.h"

namespace statecast {

enum class RecordingEnd : std::uint8_t { NotReached, Complete, Continued, Truncated };

/// A call that finds damage throws RecordingError.
class TickReader {
 public:
  /// Callbacks for the blocks between ticks. Their arguments are valid only during the call.
  struct Listener {
    std::function<void(const stored::Keyframe&)> on_keyframe;
    std::function<void(const stored::Files&)> on_reload;
  };

  explicit TickReader(std::istream& recording) : blocks_(recording) {}

  /// Rewinds and returns the Start block, which is valid until another block is read.
  const stored::Start& start();
  /// Continues after `tick`, from the current position of `blocks()`.
  void resume_after(Tick tick);
  /// Moves to the next tick. Returns false if there is none.
  bool advance(const Listener& listener);

  Tick tick() const { return batch_.first + (static_cast<Ticks>(taken_) - 1); }
  // The current tick's commands and hash. Valid once `advance` has returned true.
  std::span<const Command> commands() const { return batch_.commands_of(taken_ - 1); }
  Hash hash() const { return batch_.hashes[taken_ - 1]; }

  RecordingEnd ending() const { return ending_; }
  BlockReader& blocks() { return blocks_; }

 private:
  void take(const stored::Block& block, const Listener& listener);
  void expect_tick(Tick follows) const;

  BlockReader blocks_;
  std::optional<BlockPlace> start_;
  TickBatch batch_;
  std::size_t taken_ = 0;
  RecordingEnd ending_ = RecordingEnd::NotReached;
};

}  // namespace statecast
