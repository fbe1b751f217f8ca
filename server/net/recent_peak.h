// The maximum over a sliding time window, in constant memory. It reads no clock itself.
#pragma once

#include <algorithm>
#include <utility>

#include "net/tick_clock.h"

namespace statecast::net {

/// While numbers keep arriving, each counts for at least `span`, and at most twice as long.
class RecentPeak {
 public:
  explicit RecentPeak(Clock::duration span) : span_(span) {}

  void add(double number, Clock::time_point now) {
    if (now >= turn_at_) {
      earlier_ = std::exchange(later_, 0);
      turn_at_ = now + span_;
    }
    later_ = std::max(later_, number);
  }

  double value() const { return std::max(earlier_, later_); }

 private:
  Clock::duration span_;
  Clock::time_point turn_at_;
  double earlier_ = 0;
  double later_ = 0;
};

}  // namespace statecast::net
