// Converts addresses to and from Asio's, for code that owns a socket. Netcode itself has no Asio.
#pragma once

#include <algorithm>
#include <boost/asio/ip/udp.hpp>

#include "udp/netcode/address.h"

namespace statecast::netcode {

inline Address address_of(const boost::asio::ip::udp::endpoint& endpoint) {
  Address address{.port = endpoint.port(), .is_v6 = endpoint.address().is_v6()};
  if (address.is_v6) {
    address.host = endpoint.address().to_v6().to_bytes();
  } else {
    std::ranges::copy(endpoint.address().to_v4().to_bytes(), address.host.begin());
  }
  return address;
}

inline boost::asio::ip::udp::endpoint socket_address_of(const Address& address) {
  const auto& host = address.host;
  if (address.is_v6) return {boost::asio::ip::address_v6{host}, address.port};
  return {boost::asio::ip::address_v4{{{host[0], host[1], host[2], host[3]}}}, address.port};
}

}  // namespace statecast::netcode
