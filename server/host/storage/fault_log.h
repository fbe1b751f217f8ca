// Finds the room that keeps bringing its server down, so that it is not resumed for ever.
#pragma once

#include <filesystem>

#include "host/rooms/room_spec.h"
#include "statecast/ids.h"

namespace statecast::rooms {

/// Each room that has been at fault has a file, with a line for each time: "crash TICK" if the
/// process got a fatal signal in that room, and "stall TICK" if a tick ran for long. A stall is the
/// only trace that an endless loop leaves, or a kill for want of memory.
class FaultLog {
 public:
  /// While a scope lasts, a fatal signal on its thread is put down to that tick of that room.
  class Scope {
   public:
    /// `file` must outlive it. If that is empty, nothing is written.
    Scope(const std::string& file, Tick tick);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
  };

  /// While it lasts, the room is being resumed, and any end of the process counts as its fault.
  class Resuming {
   public:
    /// Throws std::runtime_error if that has happened too often.
    Resuming(const FaultLog& log, const RoomSpec& room);
    Resuming(const Resuming&) = delete;
    Resuming& operator=(const Resuming&) = delete;
    ~Resuming();

   private:
    std::string file_;
    Scope scope_{file_, Tick::never()};
  };

  /// Handles the fatal signals from now on, and then passes them to their earlier handlers.
  explicit FaultLog(std::filesystem::path folder);

  std::string file_of(const RoomSpec& room) const { return folder_ / room.id; }
  void note_stall(const RoomSpec& room, Tick tick) const;
  /// Throws std::runtime_error if the room has failed again and again on one tick after `done`.
  void require_progress(const RoomSpec& room, Tick done) const;
  void forget(const RoomSpec& room) const;
  /// Makes its folder again, if that has been deleted.
  void repair() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace statecast::rooms
