// The admin's routes under /admin/rooms.
#pragma once

#include "host/admin/api_call.h"
#include "host/rooms/matchmaker.h"
#include "net/auth/join_handler.h"

namespace statecast::admin {

Json listing_json(const rooms::RoomListing& room);

/// Only the main thread uses it. What it refers to must outlive it.
class RoomRoutes {
 public:
  RoomRoutes(rooms::Rooms& rooms, rooms::Cluster& cluster, rooms::Matchmaker& matchmaker,
             access::JoinHandler& join_handler)
      : rooms_(rooms), cluster_(cluster), matchmaker_(matchmaker), join_handler_(join_handler) {}

  /// A request about a room's world is answered on that room's thread. Throws ApiError.
  void answer(ApiCall call, const http::Reply& reply);

 private:
  rooms::RoomSlot& open_room(const std::string& name) const;

  rooms::Rooms& rooms_;
  rooms::Cluster& cluster_;
  rooms::Matchmaker& matchmaker_;
  [[maybe_unused]] access::JoinHandler& join_handler_;
};

}  // namespace statecast::admin
