#include "routes.h"

#include "core/limits.h"
#include "core/text.h"
#include "json.h"
#include "wire/url.h"

namespace statecast::client {
namespace {

constexpr std::size_t quoted_error_bytes = 300;

/// Null unless `object` is an object with a field of that name and type.
template <typename Type>
const Type* field_at(const Value& object, const char* name) {
  const auto* fields = std::get_if<Record>(&object);
  return fields != nullptr ? std::get_if<Type>(fields->find(name)) : nullptr;
}

std::string text_at(const Value& object, const char* name) {
  const auto* text = field_at<std::string>(object, name);
  return text != nullptr ? *text : std::string{};
}

std::string error_in(const Value& answer) {
  return printable(text_at(answer, "error").substr(0, quoted_error_bytes));
}

Closure not_understood(unsigned status, const std::string& route, const std::string& what) {
  return {Reason::Unreachable, "the answer to " + route + " (HTTP " + std::to_string(status) +
                                   ") has no " + what + "; is that a Statecast server?"};
}

/// Empty for a type that this version does not know.
std::optional<Value> to_parameter(const Value& value) {
  if (std::holds_alternative<Record>(value)) return std::nullopt;
  const auto* list = std::get_if<List>(&value);
  if (list == nullptr) return value;
  std::vector<double> parts;
  for (const Value& item : *list) {
    if (const auto* number = std::get_if<double>(&item)) parts.push_back(*number);
  }
  if (list->size() != 3 || parts.size() != 3) return std::nullopt;
  return Vector{parts[0], parts[1], parts[2]};
}

Values values_at(const Value& object, const char* name) {
  Values values;
  if (const auto* fields = field_at<Record>(object, name)) {
    for (const auto& [key, value] : *fields) {
      if (auto parameter = to_parameter(value)) values[key] = std::move(*parameter);
    }
  }
  return values;
}

/// No parameter is a map, so the server refuses what stands in for one.
Value from_parameter(const Value& value) {
  if (const auto* v = std::get_if<Vector>(&value)) return List{v->x, v->y, v->z};
  return std::holds_alternative<Map>(value) ? Value{List{}} : value;
}

std::optional<RoomInfo> room_of(const Value& listed) {
  const auto count_at = [&](const char* name) {
    const auto* count = field_at<double>(listed, name);
    return count != nullptr && *count >= 0 && *count <= INT32_MAX ? static_cast<int>(*count) : -1;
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
  Record body;
  const auto add_text = [&](const char* name, const std::string& text) {
    if (!text.empty()) body.emplace_back(name, text);
  };
  add_text("transport", request.transport == Transport::Udp ? "udp" : "ws");
  add_text("token", request.token);
  add_text("guest", request.guest);
  add_text("resume_key", request.resume_key);
  add_text("travel", request.travel);
  add_text("room", request.room);
  Record parameters;
  for (const auto& [name, value] : request.room_parameters)
    parameters.emplace_back(name, from_parameter(value));
  if (!parameters.empty()) body.emplace_back("room_parameters", std::move(parameters));
  if (request.is_redirected) body.emplace_back("redirected", true);
  return write_json(std::move(body));
}

std::variant<JoinTicket, Redirect, Closure> read_join_answer(unsigned status, std::string_view body,
                                                             Transport transport) {
  const Value answer = read_json(body);
  JoinTicket granted{text_at(answer, transport == Transport::Udp ? "connect_token" : "ticket"),
                     text_at(answer, "room"), values_at(answer, "room_parameters")};
  if (const auto* nodes = field_at<List>(answer, "nodes")) {
    for (const Value& node : *nodes) {
      const auto* url = std::get_if<std::string>(&node);
      if (url != nullptr && granted.nodes.size() < limits::nodes_told)
        granted.nodes.push_back(*url);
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
  const Value answer = read_json(body);
  if (status == 401)
    return Closure{Reason::Unauthorized, "the server will not list its rooms: " + error_in(answer)};
  const auto* listed = field_at<List>(answer, "rooms");
  if (listed == nullptr) return not_understood(status, "GET /rooms", "rooms");
  std::vector<RoomInfo> rooms;
  for (const Value& each : *listed) {
    std::optional<RoomInfo> room = room_of(each);
    if (!room) return not_understood(status, "GET /rooms", "rooms");
    rooms.push_back(std::move(*room));
  }
  return rooms;
}

}  // namespace statecast::client
