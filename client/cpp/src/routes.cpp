#include "routes.h"

#include <sodium.h>

#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "core/text.h"
#include "message_queue.h"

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

Closure not_understood(const HttpResponse& answer, const std::string& route,
                       const std::string& what) {
  return {Reason::Unreachable, "the answer to " + route + " (HTTP " +
                                   std::to_string(answer.status) + ") has no " + what +
                                   "; is that a Statecast server?"};
}

/// Throws json::exception.
RoomInfo room_of(const json& listed) {
  RoomInfo room{listed.at("name"), listed.at("players"), listed.at("max_players")};
  for (const auto& entry : listed.at("parameters").items()) {
    const json& value = entry.value();
    if (value.is_number()) room.parameters[entry.key()] = value.get<double>();
    if (value.is_boolean()) room.parameters[entry.key()] = value.get<bool>();
    if (value.is_string()) room.parameters[entry.key()] = value.get<std::string>();
  }
  return room;
}

/// Empty if it is not base64.
std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  const int failed =
      sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
  return bytes.substr(0, failed == 0 ? size : 0);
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
  for (const auto& [name, value] : to_arguments(request.room_parameters))
    body["room_parameters"][name] = std::visit([](const auto& each) { return json(each); }, value);
  if (request.is_redirected) body["redirected"] = true;
  return body.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::variant<JoinTicket, Redirect, Closure> read_join_answer(const HttpResponse& answer,
                                                             Transport transport) {
  const json body = json::parse(answer.body, nullptr, false);
  JoinTicket granted{transport == Transport::Udp ? from_base64(text_at(body, "connect_token"))
                                                 : text_at(body, "ticket"),
                     text_at(body, "room")};
  if (const auto nodes = body.find("nodes"); nodes != body.end()) {
    for (const json& node : *nodes) {
      if (node.is_string() && granted.nodes.size() < limits::nodes_told)
        granted.nodes.push_back(node);
    }
  }
  if (answer.status == 200 && !granted.ticket.empty()) return granted;
  if (std::string url = text_at(body, "redirect"); answer.status == 200 && !url.empty())
    return Redirect{std::move(url), std::move(granted.room)};
  if (const auto reason = refusal_named(text_at(body, "reason")))
    return Closure{*reason, "the server gave no ticket: " + error_in(body)};
  return not_understood(answer, "POST /join", "ticket");
}

std::variant<std::vector<RoomInfo>, Closure> read_rooms(const HttpResponse& answer) {
  const json body = json::parse(answer.body, nullptr, false);
  if (answer.status == 401) return Closure{Reason::Unauthorized, error_in(body)};
  try {
    std::vector<RoomInfo> rooms;
    for (const json& listed : body.at("rooms")) rooms.push_back(room_of(listed));
    return rooms;
  } catch (const json::exception&) {
    return not_understood(answer, "GET /rooms", "rooms");
  }
}

}  // namespace statecast::client
