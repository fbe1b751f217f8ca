// The server's HTTP routes, except /healthz and /metrics. docs/rooms.md is the contract.
#pragma once

#include "host/admin/access.h"
#include "host/admin/room_routes.h"
#include "host/editing/file_routes.h"
#include "host/saves/save_service.h"
#include "net/auth/join_handler.h"

namespace statecast::host {

/// The present, by the system's clocks.
access::ClockReadings present();

/// What it refers to must outlive it.
struct Routes {
  access::JoinHandler& join_handler;
  rooms::Rooms& rooms;
  rooms::Cluster& cluster;
  rooms::Matchmaker& matchmaker;
  admin::RoomRoutes& room_routes;
  admin::Access admins;
  /// Such as "/game", if a proxy may leave that in front of a path. Otherwise empty.
  std::string public_path;
  bool is_replay = false;
  saves::SaveService* saves = nullptr;         ///< Null in a replay.
  editing::FileRoutes* file_routes = nullptr;  ///< Likewise.

  void answer(const http::Request& request, http::Reply reply) const;

 private:
  http::Response answer_at_once(const http::Request& request) const;
  http::Response list_rooms(const http::Request& request) const;
  Json join_form() const;
  /// Throws ApiError.
  void answer_admin(admin::ApiCall call, const http::Reply& reply) const;
};

}  // namespace statecast::host
