// What the program does with a world's changes: logs its faults and traces, and records it.
#pragma once

#include <optional>

#include "recording/files.h"
#include "recording/recorder.h"

namespace statecast::cli {

class Chronicle {
 public:
  /// Nothing is recorded on a tape that cannot write.
  Chronicle(const World& world, const Sources& sources, Tape tape);

  /// Call it after each step. If the recording cannot be written, the game goes on without it.
  void observe(std::span<const Command> commands);
  bool is_recording() const { return recorder_.has_value(); }
  /// Ends the recording, or throws Failure if it is incomplete.
  void finish();

 private:
  void log_changes();

  const World& world_;
  std::optional<Recorder> recorder_;
  std::string recording_failure_;
  Tick second_start_;
  std::size_t faults_this_second_ = 0;
};

}  // namespace statecast::cli
