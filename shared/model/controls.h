// A game's input controls, and the state of a player's input.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "core/limits.h"

namespace statecast {

struct Control {
  /// The values are those of `wire::ControlType`.
  enum class Type : std::uint8_t { Button, Axis, Stick, Angle, Point, Entity };

  std::string name;
  Type type = Type::Button;
  std::uint8_t index = 0;  ///< A button's bit, or the first of the control's axes or numbers.
};

/// Without the zeros at its end, which need not be sent or stored.
template <typename Number, std::size_t size>
std::span<const Number> trimmed(const std::array<Number, size>& numbers) {
  std::span<const Number> used = numbers;
  while (!used.empty() && used.back() == 0) used = used.first(used.size() - 1);
  return used;
}

struct InputState {
  static constexpr std::int16_t full_axis = 10'000;
  /// The resolution of `numbers`: steps in a degree and in a metre.
  static constexpr std::int32_t steps_per_unit = 1000;

  std::array<std::int16_t, limits::axes> axes{};
  std::uint32_t held = 0;
  /// Edges since the last input, so that a tap between two inputs is not lost.
  std::uint32_t pressed = 0;
  std::uint32_t released = 0;
  /// Angles, points and the ids of entities.
  std::array<std::int32_t, limits::input_numbers> numbers{};

  constexpr void hold(std::uint32_t buttons) {
    pressed |= buttons & ~held;
    released |= held & ~buttons;
    held = buttons;
  }

  /// Adopts a later state, and keeps the button edges of both.
  constexpr void merge(const InputState& later) {
    axes = later.axes;
    numbers = later.numbers;
    hold(later.held);
    pressed |= later.pressed;
    released |= later.released;
  }

  constexpr void clear_edges() { pressed = released = 0; }

  bool operator==(const InputState&) const = default;
};

/// The same input under other controls. Each keeps its value if it keeps its name and its type.
InputState translate(const InputState& input, std::span<const Control> from,
                     std::span<const Control> to);

}  // namespace statecast
