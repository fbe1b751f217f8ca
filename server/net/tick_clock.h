// Schedules ticks at a fixed rate, and reports overload. It reads no clock itself.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace statecast::net {

using Clock = std::chrono::steady_clock;

/// The instants at which ticks are due. Rooms of one rate share them, so that the sockets can be
/// read once for all, just before.
struct TickGrid {
  Clock::time_point time_of(std::int64_t index) const;
  /// The index of the first instant after `time`, which must not be before the origin.
  std::int64_t index_after(Clock::time_point time) const;
  Clock::duration period() const { return time_of(1) - origin; }

  int rate = 30;  ///< From 1 to `limits::tick_rate`.
  Clock::time_point origin;
};

/// The schedule of one room.
class TickClock {
 public:
  /// Late ticks are run back to back to make up this much time. Any more is given up, which slows
  /// the game but skips none of its ticks.
  static constexpr std::chrono::milliseconds catch_up_time{250};
  static constexpr std::chrono::seconds warning_interval{5};

  TickClock(TickGrid grid, Clock::time_point now) : grid_(grid), index_(grid.index_after(now)) {}

  Clock::duration period() const { return grid_.period(); }
  Clock::time_point due() const { return grid_.time_of(index_); }

  /// Gives up the ticks that are due, for a room that may not run.
  void skip(Clock::time_point now) { index_ = grid_.index_after(now); }
  /// Whether the room has had to give up time lately.
  bool is_slow(Clock::time_point now) const { return now < slow_until_; }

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

  std::string describe_overload() const;

  TickGrid grid_;
  std::int64_t index_;  ///< Times come from this count, so rounding never adds up.
  Overload overload_;
  Clock::time_point next_warning_;
  Clock::time_point slow_until_;
};

}  // namespace statecast::net
