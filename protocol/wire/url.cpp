#include "wire/url.h"

#include <algorithm>

#include "core/text.h"

namespace statecast::wire {
namespace {

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Takes the text before the first of `stops`, or all of it.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::variant<Url, std::string> parse_url(std::string_view text) {
  const auto refuse = [text](std::string_view why) {
    return "bad URL \"" + printable(text) + "\": " + std::string{why};
  };
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    return refuse("it may hold only visible ASCII characters");
  }
  const bool secure = remove_prefix(text, "wss://") || remove_prefix(text, "https://");
  if (!secure && !remove_prefix(text, "ws://") && !remove_prefix(text, "http://")) {
    return refuse(
        "it must start with http://, https://, ws:// or wss://, as in http://127.0.0.1:7777");
  }

  std::string_view authority = take_until(text, "/?#");
  Url url{.authority = std::string{authority},
          .target = std::string{take_until(text, "#")},
          .secure = secure};
  if (secure) url.port = 443;
  if (!url.target.starts_with('/')) url.target.insert(0, "/");
  if (authority.find('@') != std::string_view::npos) return refuse("it may not name a user");

  const bool bracketed = remove_prefix(authority, "[");
  url.host = take_until(authority, bracketed ? "]" : ":");
  if (bracketed && !remove_prefix(authority, "]")) return refuse("the [ is never closed");
  if (url.host.empty()) return refuse("it names no host; an IPv6 address goes in brackets");
  if (authority.empty()) return url;
  url.port = parse_number<std::uint16_t>(authority.substr(1)).value_or(0);
  if (authority.front() != ':' || url.port == 0) return refuse("the port must be from 1 to 65535");
  return url;
}

std::string http_url(const Url& url, std::string_view link) {
  const std::string folder = url.target.substr(0, url.target.rfind('/', url.target.find('?')) + 1);
  return ((url.secure ? "https://" : "http://") + url.authority + folder).append(link);
}

std::string websocket_url(const Url& url) {
  return (url.secure ? "wss://" : "ws://") + url.authority + url.target;
}

}  // namespace statecast::wire
