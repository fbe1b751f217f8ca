#include "net/auth/rate_limiter.h"

#include <algorithm>

#include "core/limits.h"

namespace statecast::access {

bool RateLimiter::allow(std::string_view source, Instant now) {
  // Loopback gets a larger allowance, since it is a load test or a proxy for many clients.
  const std::int64_t share = source.empty() ? limits::loopback_shares : 1;
  const auto cost = std::chrono::nanoseconds{std::chrono::seconds{1}} / (per_second_ * share);
  Instant& refilled = refilled_at(source, now);
  const Instant after = std::max(refilled, now) + cost;
  if (after - now > cost * burst_ * share) return false;
  refilled = after;
  return true;
}

RateLimiter::Instant& RateLimiter::refilled_at(std::string_view source, Instant now) {
  if (source.empty()) return loopback_;
  if (now >= next_sweep_) {
    std::erase_if(sources_, [now](const auto& entry) { return entry.second <= now; });
    next_sweep_ = now + std::chrono::seconds{1};
  }
  if (const auto found = sources_.find(source); found != sources_.end()) return found->second;
  return sources_.size() < limits::throttled_sources ? sources_[std::string{source}] : overflow_;
}

}  // namespace statecast::access
