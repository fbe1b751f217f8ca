// Holds the state of the player's controls, and decides when to send it.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "model/controls.h"
#include "statecast/session.h"

namespace statecast::client {

class InputPacer {
 public:
  InputPacer(std::span<const Control> controls, int tick_rate, bool on_every_tick)
      : controls_(controls), period_(1.0 / tick_rate), on_every_tick_(on_every_tick) {}

  bool set_button(std::string_view name, bool down);
  /// Sets the one value of an axis, or the two of a stick.
  bool set_axes(std::string_view name, Control::Type type, std::span<const double> values);
  bool set_angle(std::string_view name, double degrees);
  bool set_point(std::string_view name, const Vector& point);
  bool set_entity(std::string_view name, Entity entity);

  /// The input to send at `now`, if one is due.
  std::optional<InputState> take(Seconds now);
  /// The input to send, whether or not it is due.
  InputState take_now(Seconds now);
  /// Makes an input due at once, because a new connection does not know the controls' state.
  void resend() { latest_ = Seconds::min(); }
  /// Copies the controls' state from the previous epoch.
  void take_over(const InputPacer& earlier) {
    input_ = translate(earlier.input_, earlier.controls_, controls_);
  }

 private:
  const Control* find(std::string_view name, Control::Type type) const;
  bool set_numbers(std::string_view name, Control::Type type,
                   std::span<const std::int32_t> numbers);

  std::span<const Control> controls_;
  Seconds period_;
  bool on_every_tick_;
  InputState input_;
  InputState sent_;  ///< Without button presses and releases.
  Seconds earliest_ = Seconds::min();
  Seconds latest_ = Seconds::min();
};

}  // namespace statecast::client
