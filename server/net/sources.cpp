#include "net/sources.h"

namespace statecast::net {

std::string source_of(const boost::asio::ip::address& address) {
  namespace ip = boost::asio::ip;
  if (address.is_loopback()) return "";
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped())
    return source_of(ip::make_address_v4(ip::v4_mapped, address.to_v6()));
  // One household has a whole /64 to pick addresses from.
  auto network = address.to_v6().to_bytes();
  std::fill(network.begin() + 8, network.end(), 0);
  return ip::address_v6{network}.to_string();
}

bool Sources::admit(const std::string& source, access::Throttle::Instant now) {
  if (source.empty()) return true;
  const auto found = open_.find(source);
  return (found == open_.end() || found->second < most_each_) && throttle_.admit(source, now);
}

}  // namespace statecast::net
