#include "net/http/trusted_proxies.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/text.h"
#include "net/auth/host_name.h"
#include "net/connection_limiter.h"
#include "net/server.h"

namespace statecast::net {
namespace {

namespace ip = boost::asio::ip;

constexpr unsigned short address_bits = 128;

std::optional<ip::address> parse_address(std::string_view text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(std::string{text}, error);
  return error ? std::nullopt : std::optional{address};
}

/// The address as IPv6, without its zone.
ip::address_v6 as_v6(const ip::address& address) {
  return address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4())
                         : ip::address_v6{address.to_v6().to_bytes()};
}

std::optional<ip::network_v6> parse_block(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = parse_address(text.substr(0, slash));
  if (!address) return std::nullopt;
  const unsigned short width = address->is_v4() ? 32 : address_bits;
  const auto length = slash == std::string_view::npos
                          ? width
                          : parse_number<unsigned short>(text.substr(slash + 1));
  if (!length || *length > width) return std::nullopt;
  const auto mapped_length = static_cast<unsigned short>(address_bits - width + *length);
  return ip::network_v6{as_v6(*address), mapped_length}.canonical();
}

/// Removes the last item of a list. Lists are read from the end, which a proxy wrote, so that an
/// unclosed quote from the client cannot change the proxy's items.
std::string_view pop_item(std::string_view& list, char separator) {
  std::size_t start = list.size();
  for (bool is_quoted = false; start > 0 && (is_quoted || list[start - 1] != separator); --start) {
    if (list[start - 1] != '"') continue;
    const std::string_view before = list.substr(0, start - 1);
    const std::size_t backslashes = before.size() - (before.find_last_not_of('\\') + 1);
    if (backslashes % 2 == 0) is_quoted = !is_quoted;
  }
  const std::string_view item = list.substr(start);
  list = list.substr(0, start == 0 ? 0 : start - 1);
  return trimmed(item, " \t");
}

/// Parses ADDRESS, ADDRESS:PORT, [ADDRESS] or [ADDRESS]:PORT.
std::optional<ip::address> parse_hop(std::string_view hop) {
  if (const auto bare = parse_address(hop)) return bare;
  return parse_address(trimmed(access::host_name(hop), "[]"));
}

/// Parses an element of RFC 7239's Forwarded, such as `for="[2001:db8::1]:80";proto=https`.
std::optional<ip::address> parse_forwarded_hop(std::string_view element) {
  constexpr std::string_view key = "for=";
  while (!element.empty()) {
    const std::string_view pair = pop_item(element, ';');
    if (lower_case(pair).starts_with(key)) return parse_hop(trimmed(pair.substr(key.size()), "\""));
  }
  return std::nullopt;
}

}  // namespace

TrustedProxies::TrustedProxies(std::span<const std::string> blocks) {
  for (const std::string& text : blocks) {
    const auto network = parse_block(text);
    if (!network) {
      throw ListenError{fmt::format(
          "bad --trusted-proxy \"{}\": it must be an address, or a block such as 10.0.0.0/8",
          printable(text))};
    }
    networks_.push_back(*network);
  }
}

bool TrustedProxies::contains(const ip::address& address) const {
  return std::ranges::any_of(networks_, [&](const ip::network_v6& network) {
    return ip::network_v6{as_v6(address), network.prefix_length()}.canonical() == network;
  });
}

// Each proxy appends the address of its peer, so the client is the last hop that is not a proxy.
// Earlier hops come from the client and cannot be trusted. A proxy also passes on headers that it
// does not write, and we cannot tell which, so all headers that name a client must agree.
std::string TrustedProxies::source_behind(const ForwardingHeaders& headers) const {
  std::string client;
  std::string_view named_by;
  std::string furthest_proxy;
  for (const auto& [name, header, parse] :
       {std::tuple{"X-Real-IP", &headers.x_real_ip, &parse_hop},
        {"Forwarded", &headers.forwarded, &parse_forwarded_hop},
        {"X-Forwarded-For", &headers.x_forwarded_for, &parse_hop}}) {
    for (std::string_view hops = *header; !hops.empty();) {
      const std::optional<ip::address> hop = parse(pop_item(hops, ','));
      if (!hop) throw ForwardingError{fmt::format("{} does not give the client's address", name)};
      std::string source = source_of(*hop);
      if (contains(*hop)) {
        furthest_proxy = std::move(source);
        continue;
      }
      if (source.empty()) source = "127.0.0.1";  // A header cannot claim loopback's exemption.
      if (!client.empty() && client != source)
        throw ForwardingError{fmt::format("{} and {} name different clients", named_by, name)};
      named_by = name;
      client = std::move(source);
      break;
    }
  }
  return client.empty() ? furthest_proxy : client;
}

}  // namespace statecast::net
