// Schedules ticks at a fixed rate, and reports overload. It reads no clock itself.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace statecast::net {

using Clock = std::chrono::steady_clock;

class TickClock {
 public:
  /// Late ticks are run back to back to make up this much time. Any more is given up, which slows
  /// the game but skips none of its ticks.
  static constexpr std::chrono::milliseconds catch_up_time{250};
  static constexpr std::chrono::seconds warning_interval{5};

  TickClock(int tick_rate, Clock::time_point start) : tick_rate_(tick_rate), start_(start) {}

  Clock::duration period() const { return time_of(1); }
  Clock::time_point due() const { return start_ + time_of(periods_); }

  /// Records that the tick which was due has run. Returns a warning for the log, at most once in
  /// each `warning_interval`.
  std::optional<std::string> advance(Clock::time_point began, Clock::time_point ended);

 private:
  /// Since the last warning.
  struct Overload {
    std::int64_t overruns = 0;
    Clock::duration longest{};
    Clock::duration lost{};
  };

  Clock::duration time_of(std::int64_t periods) const;
  std::string describe_overload() const;

  int tick_rate_;
  Clock::time_point start_;
  std::int64_t periods_ = 1;  ///< Times come from this count, so rounding never adds up.
  Overload overload_;
  Clock::time_point next_warning_ = start_;
};

}  // namespace statecast::net
