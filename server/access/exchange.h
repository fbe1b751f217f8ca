// Where `POST /join` meets HTTP. The door sees text; the transport sees no secret.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace statecast::access {

inline constexpr std::string_view path = "/join";

enum class Status : std::uint16_t {
  Ok = 200,
  Malformed = 400,
  Unauthorized = 401,
  Expired = 410,
  TooFast = 429,
  Full = 503,
};

struct Request {
  /// What limits count against: an IPv4 address, or an IPv6 network. Empty for loopback.
  std::string_view source;
  std::string_view host;
  std::optional<std::string_view> origin;
  bool is_forwarded = false;  ///< A header says that a proxy has passed it on.
  std::string_view body;
};

struct Response {
  Status status = Status::Ok;
  std::string json;
};

}  // namespace statecast::access
