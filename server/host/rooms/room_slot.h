// A room of this process, from when it is asked for until its files are closed.
#pragma once

#include "host/rooms/charter.h"
#include "host/rooms/log_scope.h"
#include "host/rooms/venue.h"
#include "room/link_router.h"

namespace statecast::rooms {

struct Tenant final : RoomHandle {
  Charter charter;
  NamedArguments parameters;     ///< All of them, as its game has them.
  std::unique_ptr<Venue> venue;  ///< Null while it opens, and while it closes.
  bool is_closing = false;
  std::size_t awaited_by = 0;  ///< Clients who have been matched with it while it opens.
  Ticks empty_for = 0;
  std::optional<std::string> failure;

  /// Every call into the venue goes through here. After one has thrown, nothing in it can be
  /// trusted, so no other is made.
  void guard(FunctionRef<void(Venue&)> work) noexcept {
    if (failure) return;
    const LogScope scope{charter.name};
    try {
      work(*venue);
    } catch (const std::exception& error) {
      failure = error.what();
    } catch (...) {
      failure = "something was thrown that is not a std::exception";
    }
  }
  void with_room(FunctionRef<void(Room&)> call) override {
    guard([&](Venue& open) { call(open.room()); });
  }
};

}  // namespace statecast::rooms
