// A room with all that belongs to it, whether it is live or shows a recording.
#pragma once

#include "content/load.h"
#include "host/admin/inspector.h"

namespace statecast::rooms {

/// Background jobs construct it and call `finish`, and its room may tick on any thread. All else
/// happens on the main thread.
class RoomInstance {
 public:
  virtual ~RoomInstance() = default;

  virtual Room& room() = 0;
  const World& world() { return room().world(); }
  virtual admin::Inspector& inspector() = 0;

  /// Tells the host what has happened. Called before the first tick, and after each.
  virtual void report() {}
  virtual void report_end(bool /*has_moved*/) {}
  /// Moves to this game on the next tick, unless it has it already.
  virtual void reload(const std::shared_ptr<const Content>& /*next*/) {}
  virtual bool is_recorded() const { return false; }
  /// Waits for the disk. Throws RecordingError if the recording is incomplete.
  virtual void finish() {}
};

}  // namespace statecast::rooms
