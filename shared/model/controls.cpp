#include "model/controls.h"

#include <algorithm>

namespace statecast {

InputState translate(const InputState& input, std::span<const Control> from,
                     std::span<const Control> to) {
  InputState result;
  for (const Control& control : to) {
    const auto old = std::ranges::find(from, control.name, &Control::name);
    if (old == from.end() || old->type != control.type) continue;
    const auto copy = [&](auto InputState::* values, std::size_t count) {
      std::copy_n((input.*values).begin() + old->index, count,
                  (result.*values).begin() + control.index);
    };
    switch (control.type) {
      case Control::Type::Button:
        for (const auto bits : {&InputState::held, &InputState::pressed, &InputState::released})
          result.*bits |= (input.*bits >> old->index & 1) << control.index;
        break;
      case Control::Type::Axis: copy(&InputState::axes, 1); break;
      case Control::Type::Stick: copy(&InputState::axes, 2); break;
      case Control::Type::Point: copy(&InputState::numbers, 3); break;
      default: copy(&InputState::numbers, 1);
    }
  }
  return result;
}

}  // namespace statecast
