#include "host/admin/room_routes.h"

#include <fmt/format.h>

#include "host/admin/access.h"

namespace statecast::admin {

Json listing_json(const rooms::RoomListing& room) {
  return {{"name", room.name},
          {"players", room.players},
          {"max_players", room.max_players},
          {"parameters", json_of(room.parameters)}};
}

void RoomRoutes::answer(ApiCall call, const http::Reply& reply) {
  if (call.is("GET", "")) {
    Json all = Json::array();
    for (const rooms::RoomListing& room : matchmaker_.list()) {
      all.push_back(listing_json(room));
      all.back()["node"] = room.node.empty() ? Json() : Json(room.node);
    }
    return reply(http::json_response({{"rooms", std::move(all)}}));
  }
  rooms::RoomSlot& slot = open_room(call.take());
  if (call.is("POST", "close")) {
    call.body({});
    slot.close(rooms::StopReason::Closed);
    return reply(http::json_response(Json::object()));
  }
  if (slot.runner->waiting_requests() >= limits::waiting_requests)
    throw ApiError{Status::Unavailable, "the room is too busy to answer"};
  slot.runner->post([call = std::move(call), reply](rooms::RoomInstance* instance) mutable {
    try {
      if (instance == nullptr) throw ApiError{Status::Unavailable, "the room has stopped"};
      reply(http::json_response(instance->inspector().answer(call)));
    } catch (const ApiError& error) {
      reply(response_to(error));
    }
  });
}

rooms::RoomSlot& RoomRoutes::open_room(const std::string& name) const {
  rooms::RoomSlot* slot = rooms_.find(name);
  if (slot != nullptr && slot->is_open() && cluster_.may_serve()) return *slot;
  const std::optional<std::string> node = slot != nullptr ? "" : cluster_.node_of(name);
  if (!node || (slot != nullptr && slot->closing && ends_room(*slot->closing)))
    throw ApiError{Status::NotFound, fmt::format(R"(there is no room "{}")", name)};
  if (node->empty()) throw ApiError{Status::Unavailable, "the room is not ready"};
  throw ApiError{Status::Conflict, "the room is on another node: " + *node, *node};
}

}  // namespace statecast::admin
