// Parses the URL of a server.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace statecast::wire {

struct Url {
  std::string host;  ///< An IPv6 address has lost its brackets.
  std::uint16_t port = 80;
  std::string authority;  ///< Host and port as they were written.
  std::string target;     ///< Path and query.
  bool secure = false;

  bool operator==(const Url&) const = default;
};

/// The URL, or what is wrong with it.
std::variant<Url, std::string> parse_url(std::string_view text);

/// The http or https URL of a link, such as "join", that is relative to `url`.
std::string http_url(const Url& url, std::string_view link);
std::string websocket_url(const Url& url);

}  // namespace statecast::wire
