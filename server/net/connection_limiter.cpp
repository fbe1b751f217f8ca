#include "net/connection_limiter.h"

#include <fmt/format.h>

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

ConnectionLimiter::ConnectionLimiter(std::size_t most_each)
    : most_each_(most_each),
      too_many_(fmt::format("{} connections (--max-per-address)", most_each)),
      too_fast_(fmt::format("{} new connections a second", limits::connections_per_second)) {}

std::unique_ptr<ConnectionLimiter::Slot> ConnectionLimiter::open(const std::string& source,
                                                                 Instant now) {
  const std::scoped_lock lock{mutex_};
  if (source.empty()) return std::make_unique<Slot>(*this, source);
  const auto found = counts_.find(source);
  if (found != counts_.end() && found->second.open >= most_each_ + spare_connections) {
    too_many_.note(source, now);
    return nullptr;
  }
  if (!rate_limiter_.allow(source, now)) {
    too_fast_.note(source, now);
    return nullptr;
  }
  return std::make_unique<Slot>(*this, source);
}

ConnectionLimiter::Slot::Slot(ConnectionLimiter& limiter, std::string source)
    : limiter_(limiter), source_(std::move(source)) {
  ++limiter_.open_;
  ++limiter_.counts_[source_].open;
}

ConnectionLimiter::Slot::~Slot() {
  --limiter_.open_;
  const std::scoped_lock lock{limiter_.mutex_};
  Counts& counts = limiter_.counts_[source_];
  if (is_admitted_) --counts.admitted;
  if (--counts.open == 0) limiter_.counts_.erase(source_);
}

bool ConnectionLimiter::Slot::admit(Instant now) {
  const std::scoped_lock lock{limiter_.mutex_};
  Counts& counts = limiter_.counts_[source_];
  if (!source_.empty() && counts.admitted >= limiter_.most_each_) {
    limiter_.too_many_.note(source_, now);
    return false;
  }
  ++counts.admitted;
  is_admitted_ = true;
  return true;
}

}  // namespace statecast::net
