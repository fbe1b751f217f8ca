// A room's place in this process, from when the room is asked for until its files are closed.
#pragma once

#include "host/rooms/room_runner.h"

namespace statecast::rooms {

/// Only the main thread uses it.
struct RoomSlot {
  bool is_open() const { return runner && !closing; }
  /// Whether players can reach it, as they cannot reach a rewind.
  bool is_open_to_players() const { return is_open() && !spec.is_rewind; }

  /// Starts to close the room. The slot goes once its files are closed.
  void close(StopReason reason) {
    if (!closing || reason == StopReason::Lost) closing = reason;
    if (runner) runner->stop(reason);
  }

  RoomSpec spec;
  NamedArguments parameters;           ///< With the defaults filled in.
  std::shared_ptr<RoomRunner> runner;  ///< Null while it opens.
  std::optional<StopReason> closing;   ///< A room that is still opening closes once it is open.
  std::size_t awaited_by = 0;          ///< Clients who have been matched with it while it opens.
  std::optional<Instant> empty_since;
  // The last tick that ran for so long that it was put in the fault log, and in the log.
  Tick noted_stall;
  Tick logged_stall;
};

}  // namespace statecast::rooms
