// Where an entity is and how it is moving. Steady motion is a formula, so it costs nothing.
#pragma once

#include "statecast/ids.h"
#include "statecast/maths.h"

namespace statecast {

/// Motion in a straight line with a steady turn. Rates are per tick.
struct Segment {
  Vec3Packed origin;  ///< Where the entity stood as tick `since` began.
  Vec3Packed velocity;
  Fixed32 yaw;
  Fixed32 yaw_rate;
  Tick since;

  /// Where senses and logic find the entity on `tick`: before that tick's physics.
  Vec3 position_before(Tick tick) const { return advanced(tick - since); }
  /// Where the tick leaves it, and clients show it.
  Vec3 position_after(Tick tick) const { return advanced(tick - since + 1); }

  bool is_still() const {
    return (velocity.x.raw() | velocity.y.raw() | velocity.z.raw() | yaw_rate.raw()) == 0;
  }

  Fixed yaw_before(Tick tick) const { return turned(tick - since); }
  Fixed yaw_after(Tick tick) const { return turned(tick - since + 1); }

 private:
  Vec3 advanced(Ticks ticks) const {
    // Both factors have 32 bits, so there is nothing to saturate.
    const auto axis = [&](Fixed32 start, Fixed32 rate) {
      return Fixed::from_raw(start.raw() + rate.raw() * ticks);
    };
    return {axis(origin.x, velocity.x), axis(origin.y, velocity.y), axis(origin.z, velocity.z)};
  }
  Fixed turned(Ticks ticks) const {
    return wrapped_yaw(Fixed::from_raw(yaw.raw() + yaw_rate.raw() * ticks));
  }
};

/// What has been done to a body's horizontal velocity since its last step.
enum class VelocityChange : std::uint8_t {
  None,
  Pushed,
  Kept,  ///< It was set to what it was, which matters only if the body is no longer steered.
  Set,   ///< `push` is the whole of it, whatever steers the body.
};

struct Body {
  Segment segment;
  bool grounded = true;
  /// It stands on something that may go, or has jumped from that and is still over it.
  bool riding = false;
  VelocityChange change = VelocityChange::None;
  /// Its last step would be made again under the same steering. Only sleeping depends on this.
  bool is_steady = false;
  /// Upward speed per tick as the next step begins, while in the air, times
  /// `Settings::gravity_scale`.
  Fixed rise;
  /// What remains of the horizontal part of its impulses, in metres per second.
  Fixed32 push_x, push_z;
  /// The part of its last step that was another body's doing.
  Fixed32 carry_x, carry_z;

  Vec3 push() const { return {push_x, {}, push_z}; }
  bool is_pushed() const { return (push_x.raw() | push_z.raw()) != 0; }
  void set_push(const Vec3& push) {
    push_x = push.x;
    push_z = push.z;
  }
  Vec3 carry() const { return {carry_x, {}, carry_z}; }
  bool is_carried() const { return (carry_x.raw() | carry_z.raw()) != 0; }
  void set_carry(const Vec3& carry) {
    carry_x = carry.x;
    carry_z = carry.z;
  }
  /// The horizontal part of its last step that was its own doing.
  Vec3 own_step() const {
    return {Fixed::from_raw(Word{segment.velocity.x.raw()} - carry_x.raw()),
            {},
            Fixed::from_raw(Word{segment.velocity.z.raw()} - carry_z.raw())};
  }
};

/// An axis-aligned rectangle on the ground plane, with no bounds on height.
struct Area {
  Fixed min_x, min_z, max_x, max_z;

  /// With its middle at `centre`.
  static Area around(const Vec3& centre, Fixed width, Fixed depth) {
    return {centre.x - width / 2, centre.z - depth / 2, centre.x + width / 2, centre.z + depth / 2};
  }

  Vec3 clamp(const Vec3& point) const {
    return {std::clamp(point.x, min_x, max_x), point.y, std::clamp(point.z, min_z, max_z)};
  }
  bool contains(const Vec3& point) const {
    return point.x >= min_x && point.x <= max_x && point.z >= min_z && point.z <= max_z;
  }

  /// The first tick after `now` whose step takes `segment` outside, or `limit` if that is sooner.
  Tick exit_tick(const Segment& segment, Tick now, Tick limit) const {
    if (contains(segment.position_before(limit))) return limit;
    const Vec3 at = segment.position_after(now);
    const Ticks steps = std::min(steps_within(at.x, segment.velocity.x, min_x, max_x),
                                 steps_within(at.z, segment.velocity.z, min_z, max_z));
    return std::min(now + 1 + steps, limit);
  }

 private:
  static Ticks steps_within(Fixed at, Fixed rate, Fixed low, Fixed high) {
    if (rate == Fixed{}) return max_word;
    return (rate > Fixed{} ? high - at : low - at).raw() / rate.raw();
  }
};

}  // namespace statecast
