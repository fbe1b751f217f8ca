// Where the timeline should be, judged from when frames arrive.
#pragma once

#include <optional>

#include "statecast/ids.h"
#include "statecast/session.h"

namespace statecast::client {

class ServerClock {
 public:
  /// Starts from the first frame, which must be observed too. `delay` is in ticks; without
  /// one it adapts.
  ServerClock(const GameInfo& game, std::optional<double> delay, Tick tick, Seconds now);

  void observe(Tick tick, bool paused, double speed, Seconds now);
  /// A frame has come ahead of its turn, so the timeline need not stop for the one that is missing.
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
  double tick_rate_;  ///< In a real second.
  double least_delay_;
  bool adapts_;
  double jitter_ = 0;  ///< Ticks by which frames have lately been late.
  Seconds observed_;
  double overrun_;  ///< Ticks that the timeline may go past the last frame.
  Tick last_tick_;
  bool paused_ = false;
  /// The server's tick less our own clock's. The network only ever delays a frame, so the highest
  /// reading is the truest. Two windows let old readings lapse, for when the server loses time.
  double offset_;
  double earlier_offset_;
  Seconds window_start_;
  std::optional<Seconds> followed_;
};

}  // namespace statecast::client
