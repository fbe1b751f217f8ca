// A room's own time. Its ticks never stop, so they time connections. Pausing and a replay's speed
// decide how many steps the world takes in each tick.
#pragma once

#include <optional>

#include "statecast/ids.h"

namespace statecast {

class RoomClock {
 public:
  explicit RoomClock(Ticks tick_rate) : tick_rate_(tick_rate) {}

  Ticks now() const { return now_; }
  Ticks in_seconds(Ticks seconds) const { return now_ + seconds * tick_rate_; }

  /// Stops the world after `steps` more steps. Clients stay, and are told to stand still.
  void pause(Ticks steps = 0) { steps_left_ = steps; }
  void resume() { steps_left_.reset(); }
  bool is_paused() const { return steps_left_.has_value(); }
  /// The steps that a paused world has yet to take; empty unless it is paused.
  std::optional<Ticks> steps_left() const { return steps_left_; }

  void set_speed(double speed) { speed_ = speed; }
  double speed() const { return speed_; }

  /// Starts a tick, and returns how many steps are due in it. An idle room takes only the steps
  /// that were given to `pause`.
  Ticks advance(bool is_idle = false) {
    ++now_;
    if (steps_left_ == 0) return 0;
    if (steps_left_) --*steps_left_;
    if (steps_left_) return 1;
    steps_owed_ += is_idle ? 0 : speed_;
    const auto steps = static_cast<Ticks>(steps_owed_);
    steps_owed_ -= static_cast<double>(steps);
    return steps;
  }

 private:
  Ticks tick_rate_;
  Ticks now_ = 0;
  std::optional<Ticks> steps_left_;
  double speed_ = 1;
  double steps_owed_ = 0;
};

}  // namespace statecast
