// Finds a client's address from the forwarding headers of a trusted reverse proxy.
#pragma once

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace statecast::net {

/// Each has all the lines of its header, joined by commas.
struct ForwardingHeaders {
  std::string x_forwarded_for;
  std::string forwarded;
  std::string x_real_ip;
};

/// The message names the forwarding headers that cannot be read, or that contradict each other.
class ForwardingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class TrustedProxies {
 public:
  /// Each is an address or a CIDR block. Throws ListenError.
  explicit TrustedProxies(std::span<const std::string> blocks);

  bool contains(const boost::asio::ip::address& address) const;

  /// The source of a request from a trusted proxy. Empty if the request is the proxy's own. Throws
  /// ForwardingError.
  std::string source_behind(const ForwardingHeaders& headers) const;

 private:
  std::vector<boost::asio::ip::network_v6> networks_;  ///< IPv4 ones are mapped.
};

}  // namespace statecast::net
