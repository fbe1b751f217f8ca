#include "server_clock.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/limits.h"

namespace statecast::client {
namespace {

constexpr Seconds offset_window{1};
/// Roughly how long the timeline takes to absorb an error. If it is further behind, it jumps.
constexpr Seconds easing_time{0.5};
constexpr Seconds most_added_delay{0.3};
constexpr Seconds jitter_half_life{4};

}  // namespace

ServerClock::ServerClock(const GameInfo& game, std::optional<double> delay, Tick tick, Seconds now)
    : game_rate_(game.tick_rate),
      tick_rate_(game_rate_),
      least_delay_(delay.value_or(game.send_interval + 2)),
      adapts_(!delay),
      observed_(now),
      overrun_(static_cast<double>(longest_extrapolation(game))),
      last_tick_(tick),
      offset_(offset(tick, now)),
      earlier_offset_(offset_),
      window_start_(now) {}

void ServerClock::observe(Tick tick, bool paused, double speed, Seconds now) {
  speed = std::isnan(speed) ? 1 : std::clamp(speed, limits::slowest_replay, limits::fastest_replay);
  jitter_ *= speed / speed_;
  const bool changes_pace = std::exchange(speed_, speed) != speed;
  tick_rate_ = game_rate_ * speed;
  last_tick_ = paused ? tick : std::max(last_tick_, tick);
  const double reading = offset(tick, now);
  const bool was_paused = std::exchange(paused_, paused);
  if ((was_paused || changes_pace) && !paused) {
    // Earlier readings are now invalid. The timeline waits until it has built up its delay again.
    offset_ = earlier_offset_ = reading;
    followed_.reset();
  }
  const Seconds age = now - window_start_;
  if (age < offset_window) {
    offset_ = std::max(offset_, reading);
  } else {
    earlier_offset_ = age < 2 * offset_window ? offset_ : reading;
    offset_ = reading;
    window_start_ = now;
  }
  const Seconds elapsed = now - std::exchange(observed_, now);
  if (paused || was_paused) return;
  const double lateness = std::max(offset_, earlier_offset_) - reading;
  jitter_ =
      std::max(std::min(lateness, most_added_delay.count() * tick_rate_ + 1),
               jitter_ * decay(std::numbers::ln2 * std::max(elapsed / jitter_half_life, 0.0)));
}

double ServerClock::follow(double time, Seconds now) {
  if (paused_) {
    const auto before = std::exchange(followed_, now);
    const double last = last_tick_.number;
    return std::max(time,
                    before ? std::min(time + (now - *before).count() * tick_rate_, last) : last);
  }
  const double target = now.count() * tick_rate_ + std::max(offset_, earlier_offset_) - delay();
  double next = target;
  if (followed_) {
    const Seconds elapsed = now - *followed_;
    const double steady = time + elapsed.count() * tick_rate_;
    const double error = target - steady;
    if (error < easing_time.count() * tick_rate_) {
      next = steady + error * std::min(elapsed / easing_time, 1.0);
    }
  }
  // Until the timeline first moves, it follows the target without easing.
  if (followed_ || next > time) followed_ = now;
  return std::max(time, std::min(next, last_tick_.number + overrun_ * std::max(speed_, 1.0)));
}

}  // namespace statecast::client
