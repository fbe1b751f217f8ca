// How often each address may do something.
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

  /// Counts a request, unless it is one too many. `source` is as in a Request.
  bool admit(std::string_view source, Instant now);

 private:
  Instant& refilled_at(std::string_view source, Instant now);

  std::int64_t per_second_;
  std::int64_t burst_;
  /// When each source will have its whole allowance back.
  std::map<std::string, Instant, std::less<>> sources_;
  Instant loopback_;
  Instant overflow_;  ///< Shared by the sources for which there is no room.
  Instant next_sweep_;
};

}  // namespace statecast::access
