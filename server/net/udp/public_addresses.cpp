#include "net/udp/public_addresses.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace statecast::net {
namespace {

[[noreturn]] void bad_public_address(std::string_view text, std::string_view why) {
  throw ListenError{fmt::format("bad --public-address \"{}\": {}", printable(text), why)};
}

/// Leaves `port` as it is unless the text has one.
std::string split_public_address(const std::string& text, std::uint16_t& port) {
  std::string host = text;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string::npos && (colon == text.find(':') || text[colon - 1] == ']')) {
    port = parse_number<std::uint16_t>(text.substr(colon + 1)).value_or(0);
    if (port == 0)
      bad_public_address(text, "it must be HOST or HOST:PORT, with a port from 1 to 65535");
    host.resize(colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty()) bad_public_address(text, "it names no host");
  return host;
}

}  // namespace

std::vector<udp::SocketAddress> public_addresses(const ServerOptions& options,
                                                 const udp::SocketAddress& bound,
                                                 const udp::Executor& executor) {
  std::vector<udp::SocketAddress> addresses;
  if (options.public_addresses.empty() && !bound.address().is_unspecified()) return {bound};
  boost::asio::ip::basic_resolver<boost::asio::ip::udp, udp::Executor> resolver{executor};
  for (const std::string& text : options.public_addresses) {
    std::uint16_t port = bound.port();
    const std::string host = split_public_address(text, port);
    boost::system::error_code error;
    const auto found =
        resolver.resolve(host, std::to_string(port), decltype(resolver)::numeric_service, error);
    if (found.empty()) bad_public_address(text, "the host is unknown");
    for (const udp::SocketAddress address : found) {
      if (address.address().is_unspecified())
        bad_public_address(text, "it must be one that clients can send to");
      if (std::ranges::count(addresses, address) == 0) addresses.push_back(address);
    }
  }
  if (addresses.size() > netcode::most_addresses)
    throw ListenError{
        fmt::format("there may be at most {} public addresses", netcode::most_addresses)};
  // Clients try the addresses in order, and an IPv4 socket is unlikely to be reached over IPv6.
  if (bound.address().is_v4()) {
    std::ranges::stable_partition(addresses, [](const auto& at) { return at.address().is_v4(); });
  }
  return addresses;
}

}  // namespace statecast::net
