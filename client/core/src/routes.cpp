#include "routes.h"

#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "core/text.h"
#include "message_queue.h"
#include "wire/url.h"

namespace statecast::client {
namespace {

using nlohmann::json;

constexpr std::size_t quoted_error_bytes = 300;

/// Empty unless the object has a text field of that name.
std::string text_at(const json& object, const char* name) {
  const auto field = object.find(name);
  return field != object.end() && field->is_string() ? field->get<std::string>() : std::string{};
}

std::string error_in(const json& answer) {
  return printable(text_at(answer, "error").substr(0, quoted_error_bytes));
}

Closure not_understood(unsigned status, const std::string& route, const std::string& what) {
  return {Reason::Unreachable, "the answer to " + route + " (HTTP " + std::to_string(status) +
                                   ") has no " + what + "; is that a Statecast server?"};
}

/// Leaves out any value of a type that this version does not know.
Values values_at(const json& object, const char* name) {
  Values values;
  const auto field = object.find(name);
  if (field == object.end() || !field->is_object()) return values;
  for (const auto& entry : field->items()) {
    const json& value = entry.value();
    if (value.is_number()) values[entry.key()] = value.get<double>();
    if (value.is_boolean()) values[entry.key()] = value.get<bool>();
    if (value.is_string()) values[entry.key()] = value.get<std::string>();
    if (value.is_array() && value.size() == 3 && std::ranges::all_of(value, &json::is_number))
      values[entry.key()] = Vector{value[0], value[1], value[2]};
  }
  return values;
}

std::optional<RoomInfo> room_of(const json& listed) {
  const auto count_at = [&](const char* name) {
    const auto field = listed.find(name);
    return field != listed.end() && field->is_number_unsigned() ? field->get<int>() : -1;
  };
  RoomInfo room{text_at(listed, "name"), count_at("players"), count_at("max_players"),
                values_at(listed, "parameters")};
  if (room.name.empty() || room.players < 0 || room.max_players < 0) return std::nullopt;
  return room;
}

std::optional<Reason> refusal_named(std::string_view name) {
  if (name == "unauthorized") return Reason::Unauthorized;
  if (name == "expired") return Reason::Expired;
  if (name == "full") return Reason::Full;
  if (name == "too_fast") return Reason::TooFast;
  if (name == "malformed") return Reason::Malformed;
  if (name == "bad_parameters") return Reason::BadParameters;
  if (name == "unavailable") return Reason::Unreachable;
  return std::nullopt;
}

}  // namespace

std::string write_join_request(const JoinRequest& request) {
  json body{{"transport", request.transport == Transport::Udp ? "udp" : "ws"}};
  if (!request.token.empty()) body["token"] = request.token;
  if (!request.resume_key.empty()) body["resume_key"] = request.resume_key;
  if (!request.room.empty()) body["room"] = request.room;
  const auto json_of = []<typename Each>(const Each& each) {
    if constexpr (std::is_same_v<Each, Elements>) {
      return json{};
    } else {
      return json(each);
    }
  };
  for (const auto& [name, value] : to_arguments(request.room_parameters))
    body["room_parameters"][name] = std::visit(json_of, value);
  if (request.is_redirected) body["redirected"] = true;
  return body.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::variant<JoinTicket, Redirect, Closure> read_join_answer(unsigned status, std::string_view body,
                                                             Transport transport) {
  const json answer = json::parse(body, nullptr, false);
  JoinTicket granted{text_at(answer, transport == Transport::Udp ? "connect_token" : "ticket"),
                     text_at(answer, "room"), values_at(answer, "room_parameters")};
  if (const auto nodes = answer.find("nodes"); nodes != answer.end()) {
    for (const json& node : *nodes) {
      if (node.is_string() && granted.nodes.size() < limits::nodes_told)
        granted.nodes.push_back(node);
    }
  }
  if (status == 200 && !granted.ticket.empty()) return granted;
  if (std::string url = text_at(answer, "redirect"); status == 200 && !url.empty())
    return Redirect{std::move(url), std::move(granted.room)};
  if (const auto reason = refusal_named(text_at(answer, "reason")))
    return Closure{*reason, "the server gave no ticket: " + error_in(answer)};
  return not_understood(status, "POST /join", "ticket");
}

std::variant<std::string, Closure> rooms_url(std::string_view url) {
  const auto parsed = wire::parse_url(url);
  if (const auto* server = std::get_if<wire::Url>(&parsed)) return wire::http_url(*server, "rooms");
  return Closure{Reason::BadUrl, *std::get_if<std::string>(&parsed)};
}

std::variant<std::vector<RoomInfo>, Closure> read_rooms(unsigned status, std::string_view body) {
  const json answer = json::parse(body, nullptr, false);
  if (status == 401)
    return Closure{Reason::Unauthorized, "the server will not list its rooms: " + error_in(answer)};
  const auto listed = answer.find("rooms");
  if (listed == answer.end() || !listed->is_array())
    return not_understood(status, "GET /rooms", "rooms");
  std::vector<RoomInfo> rooms;
  for (const json& each : *listed) {
    std::optional<RoomInfo> room = room_of(each);
    if (!room) return not_understood(status, "GET /rooms", "rooms");
    rooms.push_back(std::move(*room));
  }
  return rooms;
}

}  // namespace statecast::client
