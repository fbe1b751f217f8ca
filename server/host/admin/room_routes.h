// The admin's routes under /admin/rooms.
#pragma once

#include <list>

#include "host/admin/api_call.h"
#include "host/rooms/matchmaker.h"
#include "net/auth/join_handler.h"

namespace statecast::admin {

Json listing_json(const rooms::RoomListing& room);

/// Only the main thread uses it. What it refers to must outlive it.
class RoomRoutes {
 public:
  /// Scenarios are saved only if there is a `writable_folder`, which is the game's.
  RoomRoutes(rooms::Rooms& rooms, rooms::Cluster& cluster, rooms::Matchmaker& matchmaker,
             access::JoinHandler& join_handler,
             std::optional<std::filesystem::path> writable_folder)
      : rooms_(rooms),
        cluster_(cluster),
        matchmaker_(matchmaker),
        join_handler_(join_handler),
        writable_folder_(std::move(writable_folder)) {}

  /// A request about a room's world is answered on that room's thread. Throws ApiError.
  void answer(ApiCall call, const http::Reply& reply, access::ClockReadings now);

 private:
  struct PendingRewind;

  rooms::RoomSlot& open_room(const std::string& name) const;
  Json invite(const rooms::RoomSlot& slot, access::ClockReadings now);
  void rewind(rooms::RoomSlot& slot, const ApiCall& call, const http::Reply& reply);
  /// Closes an idle rewind if there are too many. Throws ApiError if none is idle.
  void evict_idle_rewind();
  void install(PendingRewind& rewind);
  void export_scenario(rooms::RoomSlot& slot, const ApiCall& call, const http::Reply& reply);

  rooms::Rooms& rooms_;
  rooms::Cluster& cluster_;
  rooms::Matchmaker& matchmaker_;
  access::JoinHandler& join_handler_;
  std::optional<std::filesystem::path> writable_folder_;
  std::list<std::weak_ptr<PendingRewind>> pending_rewinds_;
  std::uint32_t last_spectator_ = 0;
};

}  // namespace statecast::admin
