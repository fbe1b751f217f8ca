// What the program does with a world's changes: logs its faults and traces, and records it.
#pragma once

#include <optional>

#include "recording/new_file.h"
#include "recording/recorder.h"

namespace statecast::cli {

class Chronicle {
 public:
  /// `world` is on tick 0. Without a file nothing is recorded.
  Chronicle(const World& world, const Sources& sources, std::uint64_t seed,
            std::optional<NewFile> file);

  /// Call it after each step. If the recording cannot be written, the game goes on without it.
  void observe(std::span<const Command> commands);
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
