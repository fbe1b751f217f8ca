#include "url.h"

#include <algorithm>
#include <boost/url/grammar/parse.hpp>
#include <boost/url/rfc/authority_rule.hpp>
#include <charconv>

#include "core/text.h"

namespace statecast::client {
namespace {

namespace urls = boost::urls;

bool read_port(std::string_view text, std::uint16_t& port) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  return error == std::errc{} && end == text.data() + text.size() && port != 0;
}

/// Fills in the host and the port from the authority. Returns what is wrong with it, or null.
const char* read_authority(Url& url) {
  std::string text = url.authority;
  if (text.find('@') != std::string::npos) return "it may not name a user";
  if (text.empty() || text.starts_with(':') || text.starts_with("[]"))
    return "it names no host; an IPv6 address goes in brackets";

  const bool bracketed = text.starts_with('[');
  std::string zone;
  if (bracketed) {
    const std::size_t close = text.find(']');
    if (close == std::string::npos) return "the [ is never closed";
    // Boost 1.81 refuses the zone of an address such as [fe80::1%eth0].
    const std::size_t percent = std::min(text.find('%'), close);
    zone = text.substr(percent, close - percent);
    text.erase(percent, zone.size());
  } else {
    // Without a letter in front, Boost 1.81 cuts a name such as 10.0.0.1.nip.io after the numbers.
    text.insert(0, "x");
  }

  const char* next = text.data();
  const auto parsed = urls::grammar::parse(next, next + text.size(), urls::authority_rule);
  if (!parsed || (*next != '\0' && !bracketed && !parsed->has_port()))
    return "the host is not a valid name or address";
  // Boost 1.81's port_number() wraps around, so that it gives 14464 for 80000.
  if (*next != '\0' || (parsed->has_port() && !read_port(parsed->port(), url.port)))
    return "the port must be from 1 to 65535";
  url.host = std::string{parsed->encoded_host_address().substr(bracketed ? 0 : 1)} + zone;
  return nullptr;
}

}  // namespace

std::variant<Url, std::string> parse_url(std::string_view text) {
  const auto refuse = [text](std::string_view why) {
    return "bad URL \"" + printable(text) + "\": " + std::string{why};
  };
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    return refuse("it may hold only visible ASCII characters");
  }
  const bool secure = text.starts_with("wss://") || text.starts_with("https://");
  if (!secure && !text.starts_with("ws://") && !text.starts_with("http://")) {
    return refuse(
        "it must start with http://, https://, ws:// or wss://, as in http://127.0.0.1:7777");
  }

  // Only the server reads the path and the query, so they may have characters that RFC 3986 bans.
  const std::string_view rest = text.substr(0, text.find('#')).substr(text.find("//") + 2);
  Url url{.authority = std::string{rest.substr(0, rest.find_first_of("/?"))}, .secure = secure};
  url.target = rest.substr(url.authority.size());
  if (!url.target.starts_with('/')) url.target.insert(0, "/");
  if (secure) url.port = 443;
  if (const char* problem = read_authority(url)) return refuse(problem);
  return url;
}

std::string target_of(const Url& url, std::string_view link) {
  return url.target.substr(0, url.target.rfind('/', url.target.find('?')) + 1).append(link);
}

}  // namespace statecast::client
