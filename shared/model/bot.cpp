#include "model/bot.h"

namespace statecast {

const InputState& Bot::next(std::span<const Control> controls) {
  const auto to_axis = [](Fixed value) {
    return static_cast<std::int16_t>((value * Word{InputState::full_axis}).round());
  };
  const bool change = --ticks_to_change_ <= 0;
  if (change) ticks_to_change_ = random_.between(tick_rate_, 3 * tick_rate_ - 1);

  input_.clear_edges();
  std::uint32_t held = 0;
  for (const Control& control : controls) {
    const std::uint32_t bit = 1U << control.index;
    if (control.type == Control::Type::Button && control.name == "run") {
      if (change ? random_.between(0, 1) == 0 : (input_.held & bit) != 0) held |= bit;
    } else if (control.type == Control::Type::Button) {
      if (random_.between(1, 5 * tick_rate_) == 1) held |= bit;
    } else if (change && control.type == Control::Type::Angle) {
      input_.numbers.at(control.index) =
          static_cast<std::int32_t>(random_.between(0, 360 * InputState::steps_per_unit - 1));
    } else if (change && control.type <= Control::Type::Stick) {
      const Fixed heading = random_.between(Fixed{}, full_turn);
      input_.axes.at(control.index) = to_axis(sin(heading));
      if (control.type == Control::Type::Stick) {
        input_.axes.at(control.index + 1) = to_axis(cos(heading));
      }
    }
  }
  input_.hold(held);
  return input_;
}

}  // namespace statecast
