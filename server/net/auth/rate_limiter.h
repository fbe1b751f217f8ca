// A rate limit for each address, with a burst allowance.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>

namespace statecast::access {

class RateLimiter {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  RateLimiter(std::int64_t per_second, std::int64_t burst)
      : per_second_(per_second), burst_(burst) {}

  /// Counts a request, or returns false if it exceeds the limit. `source` is as in a Request.
  bool allow(std::string_view source, Instant now);

 private:
  Instant& refilled_at(std::string_view source, Instant now);

  std::int64_t per_second_;
  std::int64_t burst_;
  /// When each source will have its whole allowance back.
  std::map<std::string, Instant, std::less<>> sources_;
  Instant loopback_;
  Instant overflow_;  ///< Shared by the sources that do not fit in the map.
  Instant next_sweep_;
};

}  // namespace statecast::access
