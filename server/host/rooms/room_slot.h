// A room's place in this process, from when the room is asked for until its files are closed.
#pragma once

#include "host/rooms/log_scope.h"
#include "host/rooms/room_instance.h"
#include "host/rooms/room_spec.h"
#include "room/link_router.h"

namespace statecast::rooms {

/// Why a room stops in this process. The first three end the room, even in a cluster.
enum class StopReason : std::uint8_t {
  Empty,
  Closed,  ///< By an admin.
  Failed,
  Shutdown,
  HandedOver,
  Lost,  ///< Another node may have it already, so it must not tick again.
};

struct RoomSlot final : RoomHandle {
  RoomSpec spec;
  NamedArguments parameters;               ///< With the defaults filled in.
  std::unique_ptr<RoomInstance> instance;  ///< Null while it opens, and while it closes.
  std::optional<StopReason> close_once_open;
  bool is_closing = false;
  std::size_t awaited_by = 0;  ///< Clients who have been matched with it while it opens.
  Ticks empty_for = 0;
  std::optional<std::string> failure;

  /// Every call into the instance goes through here. Once a call has thrown, the instance cannot be
  /// trusted, so later calls are skipped.
  void guard(FunctionRef<void(RoomInstance&)> work) noexcept {
    if (failure) return;
    const LogScope scope{spec.name};
    try {
      work(*instance);
    } catch (const std::exception& error) {
      failure = error.what();
    } catch (...) {
      failure = "something was thrown that is not a std::exception";
    }
  }
  void with_room(FunctionRef<void(Room&)> call) override {
    guard([&](RoomInstance& open) { call(open.room()); });
  }
};

}  // namespace statecast::rooms
