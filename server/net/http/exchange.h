// The HTTP requests and responses that routes handle, independent of the HTTP library.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace statecast::http {

enum class Status : std::uint16_t {
  Ok = 200,
  BadRequest = 400,
  Unauthorized = 401,
  Forbidden = 403,
  NotFound = 404,
  MethodNotAllowed = 405,
  Conflict = 409,
  Gone = 410,
  PayloadTooLarge = 413,
  TooManyRequests = 429,
  HeaderTooLarge = 431,
  Unavailable = 503,
};

/// Each part is as it was sent.
struct Request {
  std::string_view method;
  std::string_view target;  ///< The path and its query.
  std::string_view host;
  std::optional<std::string_view> origin;
  std::string_view authorization;
  std::string_view body;
  /// The key for rate limits: an IPv4 address, or an IPv6 network. Behind a trusted proxy it is the
  /// client's address. Empty for loopback, and for a trusted proxy's own requests.
  std::string_view source;
  bool is_forwarded = false;  ///< A header says that a proxy has passed it on.
  /// The browser reports a same-origin request (Sec-Fetch-Site). No page can forge that header, and
  /// it stays valid when a proxy rewrites the Host.
  bool is_same_origin = false;

  std::string_view path() const { return target.substr(0, target.find('?')); }
  bool only_reads() const { return method == "GET" || method == "HEAD"; }
};

struct Response {
  Status status = Status::Ok;
  std::string content_type;
  std::shared_ptr<const std::string> body;  ///< Shared, so that large files are not copied.
  std::vector<std::pair<std::string, std::string>> headers;

  static Response text(std::string body, Status status = Status::Ok) {
    return {status, "text/plain; charset=utf-8",
            std::make_shared<const std::string>(std::move(body))};
  }
  Response with(std::string header, std::string value) && {
    headers.emplace_back(std::move(header), std::move(value));
    return std::move(*this);
  }
};

/// To be called once, now or later, from any thread. The request's text lasts as long as it does.
using Reply = std::function<void(Response)>;

}  // namespace statecast::http
