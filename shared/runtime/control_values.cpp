#include "runtime/control_values.h"

namespace statecast {
namespace {

Fixed axis_of(const InputState& input, std::size_t index) {
  return std::clamp(Fixed::ratio(input.axes.at(index), InputState::full_axis), -Fixed::one(),
                    Fixed::one());
}

/// Within the unit circle, so that the corners of a square gamepad give no advantage.
Vec3 stick_of(const InputState& input, std::size_t index) {
  const Vec3 stick{axis_of(input, index), {}, axis_of(input, index + 1)};
  const Fixed size = length(stick);
  return size > Fixed::one() ? resized(stick, size, Fixed::one()) : stick;
}

/// For any control but a button.
void write_value(const Control& control, const InputState& input, const Variable& variable,
                 WriteControl write) {
  const auto number = [&](std::size_t part) {
    return Fixed::ratio(input.numbers.at(control.index + part), InputState::steps_per_unit);
  };
  const auto write_word = [&](Word word) { write(variable, std::array{word}); };
  const auto write_vector = [&](const Vec3& vector) { write(variable, vector_words(vector)); };
  switch (control.type) {
    case Control::Type::Stick: return write_vector(stick_of(input, control.index));
    case Control::Type::Angle: return write_word(wrapped_yaw(number(0)).raw());
    case Control::Type::Point: return write_vector({number(0), number(1), number(2)});
    case Control::Type::Entity:
      return write_word(static_cast<std::uint32_t>(input.numbers.at(control.index)));
    default: return write_word(axis_of(input, control.index).raw());
  }
}

}  // namespace

void write_controls(const Game& game, const Kind& kind, const InputState& input,
                    WriteControl write) {
  for (std::size_t i = 0; i < kind.controls.size(); ++i) {
    const Control& control = game.controls[i];
    const auto& [value, pressed, released] = kind.controls[i];
    if (control.type != Control::Type::Button) {
      write_value(control, input, *value, write);
      continue;
    }
    const auto bit_of = [&](std::uint32_t buttons) {
      return std::array{Word{buttons >> control.index & 1}};
    };
    write(*value, bit_of(input.held));
    if (bit_of(input.pressed)[0] != 0) write(*pressed, bit_of(input.pressed));
    if (bit_of(input.released)[0] != 0) write(*released, bit_of(input.released));
  }
}

void clear_control_edges(const Kind& kind, WriteControl write) {
  for (const ControlVariables& button : kind.controls) {
    if (button.pressed == nullptr) continue;
    write(*button.pressed, std::array{Word{0}});
    write(*button.released, std::array{Word{0}});
  }
}

}  // namespace statecast
