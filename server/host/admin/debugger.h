// What an admin's workbench has a room do: stop at breakpoints, and keep histories. While no
// workbench is open it does nothing, and costs nothing.
#pragma once

#include "host/admin/breakpoints.h"
#include "host/admin/history_tracker.h"
#include "host/admin/recording_playback.h"

namespace statecast::admin {

class Debugger {
 public:
  /// How long it outlasts a workbench's last request. A browser may run a hidden tab's timers only
  /// once a minute.
  static constexpr Ticks idle_timeout_seconds = 120;

  /// The arguments must outlive it.
  Debugger(Room& room, RecordedSession& session)
      : room_(room), histories_(world_, session), breakpoints_(world_, session) {}
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;
  ~Debugger() { world_.explain_choices({}); }

  /// Call it on each request of a workbench.
  void attach();
  /// Call it on each tick of the room, even during a pause. Once the workbench has gone, it drops
  /// everything, and resumes a room that a breakpoint has stopped.
  void expire();

  /// An admin has paused or resumed the room, so that is no longer for `expire` to undo.
  void release_pause();

  /// Call it after each step. It pauses the room at a breakpoint.
  void observe(std::span<const Command> commands);
  /// The world has jumped to another tick.
  void restart();
  /// Moves a replay to a tick, past any breakpoints.
  void seek(RecordingPlayback& playback, Tick tick);

  Breakpoints& breakpoints() { return breakpoints_; }
  const Breakpoints& breakpoints() const { return breakpoints_; }
  HistoryTracker& histories() { return histories_; }
  /// Set while the room stands where a breakpoint stopped it.
  std::optional<Breakpoints::Hit> stopped_by() const;

 private:
  Room& room_;
  World& world_ = room_.world();
  HistoryTracker histories_;
  Breakpoints breakpoints_;
  std::optional<Ticks> attached_until_;  ///< On the room's clock.
  std::optional<Breakpoints::Hit> last_hit_;
  bool owns_pause_ = false;  ///< A breakpoint paused the room, which has only been stepped since.
};

}  // namespace statecast::admin
