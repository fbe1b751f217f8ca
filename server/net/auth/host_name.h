// Checks Host and Origin headers, to protect a local server from DNS rebinding.
#pragma once

#include <string>
#include <string_view>

#include "core/text.h"

namespace statecast::access {

inline bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

/// The host of HOST or HOST:PORT, in lower case. An IPv6 address keeps its brackets.
inline std::string host_name(std::string_view authority) {
  const std::size_t from = authority.starts_with('[') ? authority.find(']') : 0;
  return lower_case(authority.substr(0, authority.find(':', from)));
}

/// Another site can point a name of its own at this machine, and then be of the same origin as the
/// server. It cannot do that with an address, or with "localhost".
inline bool cannot_be_rebound(std::string_view name) {
  if (name.starts_with('[')) return is_made_of(name, "[]:.0123456789abcdef");
  return is_made_of(name, ".0123456789") || name == "localhost";
}

/// Whether the page with this Origin header came from the machine that its browser runs on.
inline bool is_local_origin(std::string_view origin) {
  const std::size_t scheme = origin.find("://");
  if (scheme == std::string_view::npos) return false;
  const std::string name = host_name(origin.substr(scheme + 3));
  return name == "localhost" || name.ends_with(".localhost") || name == "[::1]" ||
         (name.starts_with("127.") && is_made_of(name, ".0123456789"));
}

}  // namespace statecast::access
