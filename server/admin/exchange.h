// Where the admin's routes meet HTTP. They see text; the transport sees no game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace statecast::admin {

inline constexpr std::string_view prefix = "/admin/";

enum class Status : std::uint16_t {
  Ok = 200,
  BadRequest = 400,
  Unauthorized = 401,
  Forbidden = 403,
  NotFound = 404,
  MethodNotAllowed = 405,
  Conflict = 409,
  TooManyRequests = 429,
};

/// Each part is as it was sent.
struct Request {
  std::string_view method;
  std::string_view target;  ///< The path, which starts with `prefix`, and its query.
  std::string_view host;
  std::optional<std::string_view> origin;
  std::string_view authorization;
  std::string_view body;
};

struct Response {
  Status status = Status::Ok;
  std::string json;
};

}  // namespace statecast::admin
