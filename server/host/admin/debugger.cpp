#include "host/admin/debugger.h"

#include <spdlog/spdlog.h>

namespace statecast::admin {

void Debugger::attach() {
  if (std::exchange(attached_until_, room_.clock().in_seconds(idle_timeout_seconds))) return;
  world_.explain_choices([this](EntityId id) {
    return histories_.is_tracked(id) || breakpoints_.needs_explained(id);
  });
}

void Debugger::expire() {
  if (!attached_until_ || room_.clock().now() < *attached_until_) return;
  if (owns_pause_) {
    spdlog::info("resuming, as the admin whose breakpoint stopped the room has gone");
    room_.clock().resume();
  }
  release_pause();
  attached_until_.reset();
  world_.explain_choices({});
  histories_.clear();
  breakpoints_.clear();
}

void Debugger::release_pause() {
  owns_pause_ = false;
  last_hit_.reset();
}

void Debugger::observe(std::span<const Command> commands) {
  if (!attached_until_) return;
  histories_.observe(commands);
  last_hit_ = breakpoints_.check();
  if (!last_hit_) return;
  owns_pause_ |= !room_.clock().is_paused();
  room_.clock().pause();
  spdlog::info("a breakpoint has stopped the room on tick {}", world_.now().number);
}

void Debugger::restart() {
  histories_.restart();
  breakpoints_.restart();
  last_hit_.reset();
}

void Debugger::seek(RecordingPlayback& playback, Tick tick) {
  const auto on_step = [&](std::span<const Command> commands) {
    if (playback.has_jumped()) return histories_.restart();
    histories_.observe(commands);
  };
  playback.seek(tick, [this] { histories_.restart(); }, on_step);
  breakpoints_.restart();
  last_hit_.reset();
}

std::optional<Breakpoints::Hit> Debugger::stopped_by() const {
  return room_.clock().steps_left() == 0 ? last_hit_ : std::nullopt;
}

}  // namespace statecast::admin
