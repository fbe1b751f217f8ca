#include "input_pacer.h"

#include <algorithm>
#include <cmath>

namespace statecast::client {
namespace {

/// The server disconnects a silent client.
constexpr Seconds keep_alive{0.5};

/// `value`, clamped to plus or minus `limit`, as a count of steps.
std::int32_t quantise(double value, double limit, std::int32_t steps_per_unit) {
  if (std::isnan(value)) return 0;
  return static_cast<std::int32_t>(std::lround(std::clamp(value, -limit, limit) * steps_per_unit));
}

std::int16_t to_axis(double value) {
  return static_cast<std::int16_t>(quantise(value, 1, InputState::full_axis));
}

std::int32_t to_millimetres(double metres) {
  return quantise(metres, limits::world_metres, InputState::steps_per_unit);
}

std::int32_t to_angle(double degrees) {
  constexpr std::int32_t turn = 360 * InputState::steps_per_unit;
  return (quantise(std::fmod(degrees, 360), 360, InputState::steps_per_unit) + turn) % turn;
}

}  // namespace

const Control* InputPacer::find(std::string_view name, Control::Type type) const {
  const auto found = std::ranges::find(controls_, name, &Control::name);
  return found != controls_.end() && found->type == type ? &*found : nullptr;
}

bool InputPacer::set_button(std::string_view name, bool down) {
  const Control* control = find(name, Control::Type::Button);
  if (control == nullptr) return false;
  const std::uint32_t bit = 1U << control->index;
  input_.hold(down ? input_.held | bit : input_.held & ~bit);
  return true;
}

bool InputPacer::set_axes(std::string_view name, Control::Type type,
                          std::span<const double> values) {
  const Control* control = find(name, type);
  if (control == nullptr) return false;
  std::ranges::transform(values, input_.axes.begin() + control->index, to_axis);
  return true;
}

bool InputPacer::set_angle(std::string_view name, double degrees) {
  return set_numbers(name, Control::Type::Angle, std::array{to_angle(degrees)});
}

bool InputPacer::set_point(std::string_view name, const Vector& point) {
  return set_numbers(
      name, Control::Type::Point,
      std::array{to_millimetres(point.x), to_millimetres(point.y), to_millimetres(point.z)});
}

bool InputPacer::set_entity(std::string_view name, Entity entity) {
  return set_numbers(name, Control::Type::Entity, std::array{static_cast<std::int32_t>(entity)});
}

bool InputPacer::set_numbers(std::string_view name, Control::Type type,
                             std::span<const std::int32_t> numbers) {
  const Control* control = find(name, type);
  if (control == nullptr) return false;
  std::ranges::copy(numbers, input_.numbers.begin() + control->index);
  return true;
}

std::optional<InputState> InputPacer::take(Seconds now) {
  const bool wanted = on_every_tick_ || input_ != sent_ || now >= latest_;
  if (!wanted || now < earliest_) return std::nullopt;
  return take_now(now);
}

InputState InputPacer::take_now(Seconds now) {
  // Without half a tick of slack, a caller that polls once a tick would miss every other tick.
  earliest_ = std::max(earliest_ + period_, now + period_ / 2);
  latest_ = now + keep_alive;

  const InputState taken = input_;
  input_.clear_edges();
  sent_ = input_;
  return taken;
}

}  // namespace statecast::client
