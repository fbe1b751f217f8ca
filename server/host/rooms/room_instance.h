// A room with all that belongs to it, whether it is live or shows a recording.
#pragma once

#include "content/load.h"
#include "host/admin/inspector.h"
#include "host/rooms/stop_reason.h"

namespace statecast::rooms {

/// Background jobs construct it and call `finish`. In between, only its RoomRunner uses it.
class RoomInstance : public admin::RecordedSession {
 public:
  virtual Room& room() = 0;
  const World& world() { return room().world(); }
  virtual admin::Inspector& inspector() = 0;

  /// False while another node may have taken the room.
  virtual bool is_owned() const { return true; }
  /// Called before anything below.
  virtual void start() {}
  virtual void tick() { room().tick(); }
  /// Moves to this game on the next tick, unless it has it already. False if it cannot.
  virtual bool reload(const std::shared_ptr<const Content>& /*next*/) { return false; }
  virtual bool is_recorded() const { return false; }

  /// Closes the links, and runs the last ticks. It is not called on a room that has thrown.
  virtual void stop(StopReason reason) { room().close_links(goodbye_for(reason)); }
  /// Tells the host, and waits for the disk. Throws RecordingError if the recording is incomplete.
  virtual void finish(StopReason /*reason*/) {}
};

}  // namespace statecast::rooms
