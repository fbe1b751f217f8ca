#include "room/replication/dead_reckoning.h"

#include <cmath>

#include "wire/short_forms.h"

namespace statecast {
namespace {

constexpr double degrees_per_step = 360.0 / 65'536;

std::int32_t millimetres(Fixed metres) {
  return static_cast<std::int32_t>((metres * 1000).round());
}

std::int16_t to_short(Fixed value) {
  return static_cast<std::int16_t>(std::clamp<Word>(value.round(), -INT16_MAX, INT16_MAX));
}

wire::Movement movement_of(const EntityView& self, bool teleported) {
  const Actor& actor = self.actor();
  const Tick now = self.now();
  const Ticks tick_rate = self.game().settings.tick_rate;
  const Segment& segment = actor.body.segment;
  const Vec3 at = segment.position_after(now);
  const Vec3 velocity = segment.velocity * (100 * tick_rate);
  const auto yaw = static_cast<std::uint16_t>(
      multiply_divide(segment.yaw_after(now).raw(), 65'536, full_turn.raw()));
  return {actor.id.number,
          now.number,
          millimetres(at.x),
          millimetres(at.y),
          millimetres(at.z),
          to_short(velocity.x),
          to_short(velocity.y),
          to_short(velocity.z),
          yaw,
          to_short(Fixed{segment.yaw_rate} * tick_rate),
          teleported};
}

/// Whether it walks, rises or falls, and turns. Players notice a start or a stop that is late.
std::array<bool, 3> movement_flags(const wire::Movement& movement) {
  return {movement.velocity_x() != 0 || movement.velocity_z() != 0, movement.velocity_y() != 0,
          movement.yaw_rate() != 0};
}

double ticks_within(double tolerance, double error, double error_per_tick) {
  // Leave a margin for rounding in the client's arithmetic.
  const double room = 0.999 * tolerance - error;
  return room < 0 ? -1 : room / std::max(error_per_tick, 1e-12);
}

/// A platform and its riders are extrapolated apart, so any error shows as a rider that slips.
bool needs_exact_course(const EntityView& self) {
  const BodyShape& shape = self.kind().shape();
  return self.actor().body.riding || (shape.is_solid && shape.is_box());
}

}  // namespace

DeadReckoning::DeadReckoning(const EntityView& self) { resend(self, movement_of(self, false)); }

bool DeadReckoning::update(const EntityView& self, bool teleported) {
  const Tick now = self.now();
  if (self.actor().body.segment.since != now && now < next_check_ && !self.actor().body.riding)
    return false;
  const wire::Movement present = movement_of(self, teleported);
  const bool is_sudden = teleported || movement_flags(present) != movement_flags(sent_);
  const double left = is_sudden ? -1 : ticks_left(self);
  if (left < 0) {
    resend(self, present);
    return true;
  }
  next_check_ = now + (static_cast<Ticks>(left) + 1);
  return false;
}

void DeadReckoning::resend(const EntityView& self, const wire::Movement& movement) {
  const Ticks tick_rate = self.game().settings.tick_rate;
  sent_ = movement;
  if (movement.teleported()) last_teleport_ = self.now();
  round_to_stride(self.actor().body.segment.velocity * (100 * tick_rate));
  next_check_ = self.now() + (static_cast<Ticks>(std::max(ticks_left(self), 0.0)) + 1);
}

void DeadReckoning::round_to_stride(const Vec3& velocity) {
  // In centimetres per second. Plain rounding may be out by 0.5.
  constexpr double most_error = 0.6;
  forward_speed_.reset();
  const double x = velocity.x.to_double();
  const double z = velocity.z.to_double();
  const double exact_speed = std::sqrt(x * x + z * z);
  if (sent_.velocity_y() != 0 || sent_.yaw_rate() != 0 || exact_speed > INT16_MAX) return;
  const auto speed = static_cast<std::int16_t>(std::lround(exact_speed));
  const wire::Movement stride = wire::straight_ahead(sent_, speed);
  if (std::abs(stride.velocity_x() - x) > most_error ||
      std::abs(stride.velocity_z() - z) > most_error ||
      movement_flags(stride) != movement_flags(sent_))
    return;
  sent_ = stride;
  forward_speed_ = speed;
}

double DeadReckoning::ticks_left(const EntityView& self) const {
  constexpr double exact_metres = 0.002;
  constexpr double exact_degrees = 0.05;
  const Settings& settings = self.game().settings;
  const Segment& segment = self.actor().body.segment;
  const Tick now = self.now();
  const bool is_exact = needs_exact_course(self);
  const auto age = static_cast<double>(now - Tick{sent_.tick()});
  // Divisions would take most of this function's time.
  constexpr double per_raw = 1.0 / Fixed::scale;
  const auto real = [](Fixed number) { return static_cast<double>(number.raw()) * per_raw; };
  const double tick_seconds = 1 / static_cast<double>(settings.tick_rate);
  const Vec3 at = segment.position_after(now);
  double square_error = 0;
  double square_drift = 0;
  const auto add_axis = [&](std::int32_t sent, std::int16_t sent_velocity, Fixed position,
                            Fixed velocity) {
    const double step = sent_velocity * 0.01 * tick_seconds;
    const double error = sent * 0.001 + step * age - real(position);
    const double drift = step - real(velocity);
    square_error += error * error;
    square_drift += drift * drift;
  };
  add_axis(sent_.x(), sent_.velocity_x(), at.x, segment.velocity.x);
  add_axis(sent_.y(), sent_.velocity_y(), at.y, segment.velocity.y);
  add_axis(sent_.z(), sent_.velocity_z(), at.z, segment.velocity.z);

  const double turn = sent_.yaw_rate() * tick_seconds;
  double yaw_error = sent_.yaw() * degrees_per_step + turn * age - real(segment.yaw_after(now));
  if (std::abs(yaw_error) > 180) yaw_error = std::remainder(yaw_error, 360);
  return std::min(
      ticks_within(is_exact ? exact_metres : real(settings.position_tolerance),
                   std::sqrt(square_error), std::sqrt(square_drift)),
      ticks_within(is_exact ? exact_degrees : real(settings.yaw_tolerance), std::abs(yaw_error),
                   std::abs(turn - real(Fixed{segment.yaw_rate}))));
}

}  // namespace statecast
