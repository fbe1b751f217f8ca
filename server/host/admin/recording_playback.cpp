#include "host/admin/recording_playback.h"

#include <spdlog/spdlog.h>

namespace statecast::admin {

std::optional<Tick> RecordingPlayback::last_reload() const {
  const auto later = std::ranges::upper_bound(index_.reloads, replayer_.world().now());
  return later == index_.reloads.begin() ? std::nullopt : std::optional{*(later - 1)};
}

void RecordingPlayback::seek(Tick tick, FunctionRef<void()> on_jump,
                             FunctionRef<void(std::span<const Command>)> on_step) {
  try {
    if (replayer_.seek_near(tick, index_)) on_jump();
  } catch (const RecordingError& error) {
    give_up(error.what());
  }
  while (world().now() < std::min(tick, last())) on_step(step());
}

std::span<const Command> RecordingPlayback::step() {
  try {
    if (!replayer_.step()) throw RecordingError{"the file has changed since it was opened"};
  } catch (const RecordingError& error) {
    give_up(error.what());
    return {};
  }
  if (replayer_.divergence() && problem_.empty()) {
    problem_ = to_string(*replayer_.divergence());
    spdlog::warn("{}", problem_);
  }
  return replayer_.commands();
}

void RecordingPlayback::give_up(std::string why) {
  problem_ = std::move(why);
  spdlog::error("{}", printable(problem_));
  index_.last = world().now();
}

}  // namespace statecast::admin
