// Clock synchronisation: estimates the server's tick and the interpolation delay.
#pragma once

#include <algorithm>
#include <optional>

#include "statecast/ids.h"
#include "statecast/session.h"

namespace statecast::client {

/// How far past its last frame the timeline may go.
inline Ticks longest_extrapolation(const GameInfo& game) {
  return std::max(game.heartbeat_interval, game.send_interval) + 1;
}

/// Nearly exp(-x), for x from 0 up. The C library's own differs between platforms in its last bit.
constexpr double decay(double x) { return 1 / (1 + x * (1 + x / 2 * (1 + x / 3))); }

class ServerClock {
 public:
  /// Starts from the first frame, which must also be passed to `observe`. `delay` is the
  /// interpolation delay in ticks. If it is empty, the delay adapts to jitter.
  ServerClock(const GameInfo& game, std::optional<double> delay, Tick tick, Seconds now);

  void observe(Tick tick, bool paused, double speed, Seconds now);
  /// A frame has arrived out of order, so the timeline need not stop for the missing frame.
  void extend_to(Tick tick) { last_tick_ = std::max(last_tick_, tick); }
  /// The timeline's place at `now`, given that it was at `time` after the last call.
  double follow(double time, Seconds now);
  bool is_paused() const { return paused_; }
  double speed() const { return speed_; }
  /// Ticks by which the timeline trails the server.
  double delay() const {
    return least_delay_ * std::max(speed_, 1.0) + (adapts_ ? std::max(jitter_ - 1, 0.0) : 0);
  }

 private:
  double offset(Tick tick, Seconds now) const { return tick.number - now.count() * tick_rate_; }

  double game_rate_;
  double speed_ = 1;
  double tick_rate_;  ///< Ticks per real second.
  double least_delay_;
  bool adapts_;
  double jitter_ = 0;  ///< Ticks by which frames have lately been late.
  Seconds observed_;
  double overrun_;  ///< Ticks that the timeline may go past the last frame.
  Tick last_tick_;
  bool paused_ = false;
  /// The server's tick minus our clock, in ticks. The network can only delay a frame, so the
  /// highest reading is the best. Old readings expire after two windows, as the server may slow.
  double offset_;
  double earlier_offset_;
  Seconds window_start_;
  std::optional<Seconds> followed_;
};

}  // namespace statecast::client
