#include "wire/short_forms.h"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace statecast::wire {
namespace {

/// Where dead reckoning from `movement` puts the entity on `tick`, in millimetres.
std::array<Word, 3> extrapolate(const Movement& movement, Tick tick, Ticks tick_rate) {
  const auto along = [&](Word start, Word velocity) {
    return start + velocity * 10 * (tick - Tick{movement.tick()}) / tick_rate;
  };
  return {along(movement.x(), movement.velocity_x()), along(movement.y(), movement.velocity_y()),
          along(movement.z(), movement.velocity_z())};
}

/// The number with these `low` bits that is nearest to `expected`.
std::int32_t nearest(std::uint16_t low, Word expected) {
  return static_cast<std::int32_t>(expected + static_cast<std::int16_t>(low - expected));
}

/// By Taylor series, to double precision. The web's client would have to download `std::sin`.
std::pair<double, double> sine_and_cosine(std::uint16_t yaw) {
  constexpr int quarter = 16'384;
  const int quarters = (yaw + quarter / 2) / quarter;
  const double x = (yaw - quarters * quarter) * (std::numbers::pi / 2 / quarter);
  double sine = 1;
  double cosine = 1;
  for (int n = 16; n > 0; n -= 2) {
    sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
    cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
  }
  sine *= x;
  for (int i = 0; i < quarters; ++i) sine = std::exchange(cosine, -sine);
  return {sine, cosine};
}

std::uint16_t low_bits(std::int32_t coordinate) { return static_cast<std::uint16_t>(coordinate); }

std::uint8_t low_tick(std::uint32_t tick) { return static_cast<std::uint8_t>(tick); }

}  // namespace

Movement straight_ahead(const Movement& movement, std::int16_t speed) {
  // No product comes within 1e-9 of a half, so every maths library rounds them alike.
  const auto part = [&](double share) {
    const double exact = speed * share;
    return static_cast<std::int16_t>(static_cast<int>(exact + std::copysign(0.5, exact)));
  };
  const auto [sine, cosine] = sine_and_cosine(movement.yaw());
  return {movement.entity(),
          movement.tick(),
          movement.x(),
          movement.y(),
          movement.z(),
          part(sine),
          0,
          part(cosine),
          movement.yaw(),
          0,
          movement.teleported()};
}

bool fits_move(const Movement& movement, const Movement& previous, Ticks tick_rate) {
  // Short of what 16 bits allow, so that a client may round its extrapolation as it likes.
  constexpr Word reach = 32'000;
  const auto [x, y, z] = extrapolate(previous, Tick{movement.tick()}, tick_rate);
  return !movement.teleported() && std::abs(movement.x() - x) <= reach &&
         std::abs(movement.y() - y) <= reach && std::abs(movement.z() - z) <= reach;
}

bool keeps_level(const Movement& movement, const Movement& previous) {
  return movement.y() == previous.y() && previous.velocity_y() == 0;
}

Stride stride_of(const Movement& movement, Handle handle, std::uint8_t pattern) {
  return {handle,  low_bits(movement.x()),   low_bits(movement.z()), movement.yaw(),
          pattern, low_tick(movement.tick())};
}

Move move_of(const Movement& movement, Handle handle, std::uint8_t pattern) {
  return {handle,
          low_bits(movement.x()),
          low_bits(movement.y()),
          low_bits(movement.z()),
          movement.velocity_x(),
          movement.velocity_y(),
          movement.velocity_z(),
          movement.yaw(),
          movement.yaw_rate(),
          pattern,
          low_tick(movement.tick())};
}

Repeat repeat_of(Handle handle, std::uint8_t pattern, Tick tick) {
  return {handle, pattern, low_tick(tick.number)};
}

Arrival arrival_of(const Enter& enter, const Movement& movement, std::uint8_t pattern) {
  return {enter.entity(),        enter.owner(),  movement.tick(),       movement.x(),
          movement.y(),          movement.z(),   movement.velocity_x(), movement.velocity_y(),
          movement.velocity_z(), movement.yaw(), movement.yaw_rate(),   enter.kind(),
          enter.handle(),        pattern,        low_tick(enter.tick())};
}

Movement movement_of(const Stride& stride, std::int16_t speed, Tick tick, const Movement& previous,
                     Ticks tick_rate) {
  const auto [x, y, z] = extrapolate(previous, tick, tick_rate);
  return straight_ahead({previous.entity(), tick.number, nearest(stride.x(), x), previous.y(),
                         nearest(stride.z(), z), 0, 0, 0, stride.yaw(), 0, false},
                        speed);
}

Movement movement_of(const Move& move, Tick tick, const Movement& previous, Ticks tick_rate) {
  const auto [x, y, z] = extrapolate(previous, tick, tick_rate);
  return {previous.entity(),
          tick.number,
          nearest(move.x(), x),
          nearest(move.y(), y),
          nearest(move.z(), z),
          move.velocity_x(),
          move.velocity_y(),
          move.velocity_z(),
          move.yaw(),
          move.yaw_rate(),
          false};
}

Movement movement_of(const Arrival& arrival) {
  return {arrival.entity(),
          arrival.moved(),
          arrival.x(),
          arrival.y(),
          arrival.z(),
          arrival.velocity_x(),
          arrival.velocity_y(),
          arrival.velocity_z(),
          arrival.yaw(),
          arrival.yaw_rate(),
          false};
}

Enter enter_of(const Arrival& arrival, Tick tick) {
  return {arrival.entity(), tick.number, arrival.kind(), arrival.handle(), arrival.owner()};
}

}  // namespace statecast::wire
