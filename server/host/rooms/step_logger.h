// Logs the faults and traces of each step of a world, and records the step.
#pragma once

#include <optional>

#include "recording/files.h"
#include "recording/recorder.h"

namespace statecast {

class StepLogger {
 public:
  /// Nothing is recorded on a sink that cannot write.
  StepLogger(const World& world, std::shared_ptr<const Sources> sources, RecordingSink sink);

  /// Call it after each step. If the recording cannot be written, the game goes on without it.
  void observe(std::span<const Command> commands);
  /// Writes the last tick now. Otherwise it may wait for half a second.
  void flush();
  bool is_recording() const { return recorder_.has_value(); }
  /// Ends the recording, or throws RecordingError if it is incomplete.
  void finish();

 private:
  void log_changes();
  void write(FunctionRef<void(Recorder&)> work);

  const World& world_;
  std::optional<Recorder> recorder_;
  std::string recording_failure_;
  Tick second_start_;
  std::size_t faults_this_second_ = 0;
};

}  // namespace statecast
