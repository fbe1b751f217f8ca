// Collision shapes: boxes and characters ("figures"), and sweeps against them.
#pragma once

#include <optional>

#include "statecast/maths.h"

namespace statecast {

/// Every character is an upright cylinder.
namespace figure {
inline constexpr Fixed radius = Fixed::ratio(4, 10);
inline constexpr Fixed height = Fixed::ratio(18, 10);
/// The step height: what a figure walks up or down without a jump or a fall.
inline constexpr Fixed step = Fixed::ratio(45, 100);
/// How far its middle may be past an edge before it falls.
inline constexpr Fixed sole = radius / 2;
inline constexpr Fixed eye_height = Fixed::ratio(15, 10);
}  // namespace figure

/// How much of a move, from 0 to 1, is made before it meets something. Empty if it meets nothing.
using Hit = std::optional<Fixed>;

constexpr Hit earlier(Hit a, Hit b) { return !a || (b && *b < *a) ? b : a; }

/// Sweeps a sphere from one point to another against a figure.
Hit hit_figure(const Vec3& from, const Vec3& to, Fixed radius, const Vec3& feet);

/// How far a figure's middle is from a wall, and the direction that leads away from it.
struct Contact {
  Vec3 away;
  Fixed gap;
};

/// An upright box that may be turned.
class Box {
 public:
  /// `at` is the middle of its underside.
  Box(const Vec3& at, const Vec3& size, Fixed yaw)
      : at_(at), size_(size), yaw_(yaw), ahead_{sin(yaw), {}, cos(yaw)} {}

  const Vec3& at() const { return at_; }
  const Vec3& size() const { return size_; }
  Fixed yaw() const { return yaw_; }

  /// With a margin on each side, below and above.
  Box grown(Fixed sides, Fixed below, Fixed above) const;
  /// Broad phase: whether `point` may be within `margin` of the box, seen from above.
  bool is_near(const Vec3& point, Fixed margin) const {
    const Fixed reach = Fixed::from_raw((size_.x + size_.z).raw() / 2) + margin;
    return abs(point.x - at_.x) <= reach && abs(point.z - at_.z) <= reach;
  }
  bool contains(const Vec3& point) const;
  /// Whether a figure stands in it, or within a step below it.
  bool holds(const Vec3& feet) const { return grown({}, figure::step, {}).contains(feet); }
  /// The contact from the box to `point`, seen from above. Empty for a point over or under it.
  std::optional<Contact> contact_with(const Vec3& point) const;
  Hit hit(const Vec3& from, const Vec3& to) const;

 private:
  /// In the box's local space, with its origin at `at`.
  Vec3 local(const Vec3& point) const;

  Vec3 at_;
  Vec3 size_;
  Fixed yaw_;
  Vec3 ahead_;
};

}  // namespace statecast
