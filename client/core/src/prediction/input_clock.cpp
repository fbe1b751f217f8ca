#include "prediction/input_clock.h"

#include <algorithm>
#include <utility>

namespace statecast::client {
namespace {

constexpr Seconds need_window{2};
/// Spare ticks, in case an input is slower than any before it.
constexpr double safety_margin = 1;
/// The most ticks that one receipt can advance the clock. After an outage, all receipts are late.
constexpr double longest_step = 3;
/// The fractions by which the clock may run fast or slow. A late input causes a correction, whereas
/// an early input only adds a little delay.
constexpr double most_speed_up = 0.25;
constexpr double most_slow_down = 0.05;
constexpr Seconds jump_threshold{0.5};

}  // namespace

InputClock::InputClock(int tick_rate, Tick tick, Seconds round_trip, Seconds now)
    : tick_rate_(tick_rate),
      offset_(tick.number + 1 + (round_trip - now).count() * tick_rate + safety_margin),
      needed_(offset_ - safety_margin),
      needed_earlier_(needed_),
      window_start_(now),
      followed_(now),
      round_trip_(round_trip) {}

double InputClock::follow(Seconds now) {
  const double elapsed = (now - std::exchange(followed_, now)).count() * tick_rate_;
  const double error = std::max(needed_, needed_earlier_) + safety_margin - offset_;
  const bool jumps = error < -jump_threshold.count() * tick_rate_;
  offset_ += jumps ? error
                   : std::clamp(error, -most_slow_down * std::max(elapsed, 0.0),
                                most_speed_up * std::max(elapsed, 0.0));
  return now.count() * tick_rate_ + offset_;
}

void InputClock::note_sent(Tick tick, Seconds now) {
  if (static_cast<double>(sent_.size()) > need_window.count() * tick_rate_) sent_.pop_front();
  sent_.emplace_back(tick, now);
}

void InputClock::observe(const wire::Receipt& receipt, Tick frame_tick, Seconds now) {
  const auto input =
      std::ranges::find(sent_, Tick{receipt.tick()}, &std::pair<Tick, Seconds>::first);
  if (input == sent_.end()) return;
  const Seconds sent = input->second;
  sent_.erase(sent_.begin(), std::next(input));

  const double in_time_for = static_cast<double>(receipt.tick()) - receipt.lead();
  const double need = std::min(in_time_for - sent.count() * tick_rate_, offset_ + longest_step);
  if (now - window_start_ >= need_window) {
    needed_earlier_ = std::exchange(needed_, need);
    window_start_ = now;
  }
  needed_ = std::max(needed_, need);

  // On average, the input waited half a tick for the server's next tick.
  const Seconds trip = now - sent - Seconds{(frame_tick.number - in_time_for + 0.5) / tick_rate_};
  round_trip_ += (std::max(trip, Seconds{}) - round_trip_) / 8;
}

}  // namespace statecast::client
