// Where connections come from, and how many each address may have and make.
#pragma once

#include <boost/asio/ip/address.hpp>
#include <string>
#include <unordered_map>

#include "access/throttle.h"
#include "core/limits.h"

namespace statecast::net {

/// What limits count against, as in an `access::Request`.
std::string source_of(const boost::asio::ip::address& address);

class Sources {
 public:
  explicit Sources(std::size_t most_each) : most_each_(most_each) {}

  /// Whether it may open another connection. Loopback always may.
  bool admit(const std::string& source, access::Throttle::Instant now);

  void opened(const std::string& source) { ++open_[source]; }
  void closed(const std::string& source) {
    if (--open_[source] == 0) open_.erase(source);
  }

 private:
  std::size_t most_each_;
  std::unordered_map<std::string, std::size_t> open_;
  /// A TLS handshake costs the server far more than it costs the client to ask for one.
  access::Throttle throttle_{limits::connections_per_second, limits::connection_burst};
};

}  // namespace statecast::net
