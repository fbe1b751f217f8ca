// Limits how many connections each address may hold, and how fast it may open them.
#pragma once

#include <atomic>
#include <boost/asio/ip/address.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "core/limits.h"
#include "net/auth/limit_log.h"
#include "net/auth/rate_limiter.h"

namespace statecast::net {

/// The key for an address's limits, as in `http::Request::source`.
std::string source_of(const boost::asio::ip::address& address);

/// A connection counts as open when it is accepted, and as admitted once its request is read. The
/// empty source has no limits. Any thread may use it.
class ConnectionLimiter {
 public:
  using Instant = access::RateLimiter::Instant;

  /// Connections that an address may open beyond its limit: for a health check, and for telling the
  /// excess connections why they are refused.
  static constexpr std::size_t spare_connections = 16;

  /// Counts one connection against its address, until it is destroyed.
  class Slot {
   public:
    /// Only for `open`, which holds the lock.
    Slot(ConnectionLimiter& limiter, std::string source);
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot();

    const std::string& source() const { return source_; }
    /// Returns false if the address is at its limit of admitted connections. Call it once.
    bool admit(Instant now);

   private:
    ConnectionLimiter& limiter_;
    std::string source_;
    bool is_admitted_ = false;
  };

  explicit ConnectionLimiter(std::size_t most_each);

  /// Null if the address has too many open, or opens them too fast. Must not outlive the limiter.
  std::unique_ptr<Slot> open(const std::string& source, Instant now);
  /// Of all addresses.
  std::size_t open_connections() const { return open_; }

 private:
  struct Counts {
    std::size_t open = 0;
    std::size_t admitted = 0;
  };

  std::size_t most_each_;
  std::atomic<std::size_t> open_ = 0;
  std::mutex mutex_;
  std::unordered_map<std::string, Counts> counts_;
  /// A TLS handshake costs the server far more than it costs the client to ask for one.
  access::RateLimiter rate_limiter_{limits::connections_per_second, limits::connection_burst};
  access::LimitLog too_many_;
  access::LimitLog too_fast_;
};

}  // namespace statecast::net
