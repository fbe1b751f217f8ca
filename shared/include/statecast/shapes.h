// Collision shapes: bodies and boxes, and sweeps against them.
#pragma once

#include <optional>

#include "statecast/maths.h"

namespace statecast {

/// How much of a move, from 0 to 1, is made before it meets something. Empty if it meets nothing.
using Hit = std::optional<Fixed>;

constexpr Hit earlier(Hit a, Hit b) { return !a || (b && *b < *a) ? b : a; }

/// How far a point is from a shape, seen from above, and the direction that leads away from it.
struct Contact {
  Vec3 away;  ///< Of length 1, or zero if no direction leads away.
  Fixed gap;  ///< Negative inside the shape.
};

/// An upright box that may be turned.
class Box {
 public:
  /// `at` is the middle of its underside.
  Box(const Vec3& at, const Vec3& size, Fixed yaw)
      : at_(at), size_(size), yaw_(yaw), ahead_(heading(yaw)) {}

  const Vec3& at() const { return at_; }
  const Vec3& size() const { return size_; }
  Fixed yaw() const { return yaw_; }
  Fixed top() const { return at_.y + size_.y; }

  /// With a margin on each side, below and above.
  Box grown(Fixed sides, Fixed below, Fixed above) const;
  /// Broad phase: whether `point` may be within `margin` of the box, seen from above.
  bool is_near(const Vec3& point, Fixed margin) const {
    const Fixed reach = Fixed::from_raw((size_.x + size_.z).raw() / 2) + margin;
    return abs(point.x - at_.x) <= reach && abs(point.z - at_.z) <= reach;
  }
  bool contains(const Vec3& point) const;
  Contact contact_with(const Vec3& point) const;
  Hit hit(const Vec3& from, const Vec3& to) const;

 private:
  /// In the box's local space, with its origin at `at`.
  Vec3 local(const Vec3& point) const;

  Vec3 at_;
  Vec3 size_;
  Fixed yaw_;
  Vec3 ahead_;
};

/// A kind's `body`. It meets the level as an upright cylinder, and meets other bodies as that or as
/// a box. The defaults are those of a kind that has no `body`.
struct BodyShape {
  Fixed radius = Fixed::ratio(4, 10);
  Fixed height = Fixed::ratio(18, 10);
  Fixed step = Fixed::ratio(45, 100);  ///< What it walks up or down without a jump or a fall.
  Fixed gradient = Fixed::one();       ///< The tangent of the steepest slope that it stands on.
  Fixed gravity;                       ///< Metres per second squared.
  Fixed width, depth;                  ///< Of a box, along its own X and Z. Zero for a cylinder.
  bool is_solid = false;
  bool is_one_way = false;
  bool is_declared = false;  ///< Its kind has a `body`.

  bool is_box() const { return width > Fixed{}; }
  bool floats() const { return gravity == Fixed{}; }
  /// It goes exactly where it is steered, as a lift does, whatever is in the way.
  bool is_kinematic() const { return is_box() && floats(); }
  Fixed eye_height() const { return height * 5 / 6; }
  /// How far its middle may be past an edge before it falls.
  Fixed sole() const { return radius / 2; }
  /// Along its own X, Y and Z.
  Vec3 size() const {
    return is_box() ? Vec3{width, height, depth} : Vec3{radius * 2, height, radius * 2};
  }
  /// No part of it is further than this from its feet.
  Fixed extent() const { return height + (is_box() ? (width + depth) / 2 : radius); }
  /// Sweeps a sphere from one point to another against the body.
  Hit hit(const Vec3& from, const Vec3& to, Fixed sphere, const Vec3& feet, Fixed yaw) const;
};

/// Sweeps a point against a sphere.
Hit hit_sphere(const Vec3& from, const Vec3& to, const Vec3& centre, Fixed radius);

}  // namespace statecast
