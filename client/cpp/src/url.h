// Parses the URL of a server.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace statecast::stream {
struct TlsContext;
}

namespace statecast::client {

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

/// The request target of a link, such as "join", that is relative to the URL.
std::string target_of(const Url& url, std::string_view link);

/// How to reach a server.
struct Destination {
  Url url;
  std::chrono::duration<double> timeout;
  std::shared_ptr<stream::TlsContext> tls;  ///< Null unless the URL is secure.
  std::string address;                      ///< If known, it saves a DNS lookup.
};

}  // namespace statecast::client
