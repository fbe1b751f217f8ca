// One triangle of a level, prepared for exact queries.
#pragma once

#include <array>
#include <optional>

#include "statecast/shapes.h"

namespace statecast {

/// What a triangle stops. The values are those of `wire::Surface`.
enum class Surface : std::uint8_t {
  Solid,
  SeeThrough,  ///< Bodies, but no rays.
  OneWay,      ///< It is a floor to what comes from above, and no more.
};

struct Triangle {
  std::array<Vec3Packed, 3> corners;  ///< Counter-clockwise, seen from outside.
  std::uint32_t colour = 0;           ///< 0xRRGGBB, for clients.
  bool is_of_solid = false;           ///< It is part of a closed shape, which has an inside.
  Surface surface = Surface::Solid;
  bool is_roof = false;  ///< It only closes a shape, and no path leads over it.
};

/// An axis-aligned box, with both ends included.
struct Bounds {
  Vec3Packed low, high;

  /// Everything within `reach` of the upright line through `point`, between two heights.
  static Bounds around(const Vec3& point, Fixed reach, Fixed bottom, Fixed top) {
    return {Vec3{point.x - reach, bottom, point.z - reach},
            Vec3{point.x + reach, top, point.z + reach}};
  }
  static Bounds between(const Vec3& a, const Vec3& b) {
    return {Vec3{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            Vec3{std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
  }

  Bounds joined(const Bounds& other) const {
    Bounds both = *this;
    for (const auto axis : {&Vec3Packed::x, &Vec3Packed::y, &Vec3Packed::z}) {
      if ((other.low.*axis).raw() < (low.*axis).raw()) both.low.*axis = other.low.*axis;
      if ((other.high.*axis).raw() > (high.*axis).raw()) both.high.*axis = other.high.*axis;
    }
    return both;
  }
  bool overlaps(const Bounds& other) const {
    return low.x.raw() <= other.high.x.raw() && high.x.raw() >= other.low.x.raw() &&
           low.z.raw() <= other.high.z.raw() && high.z.raw() >= other.low.z.raw() &&
           low.y.raw() <= other.high.y.raw() && high.y.raw() >= other.low.y.raw();
  }
};

class Face {
 public:
  explicit Face(const Triangle& triangle);

  const Bounds& bounds() const { return bounds_; }
  bool is_of_solid() const { return is_of_solid_; }
  bool stops_rays() const { return surface_ == Surface::Solid; }
  bool is_one_way() const { return surface_ == Surface::OneWay; }
  bool faces_up() const { return normal_.y > 0; }
  bool is_upright() const { return normal_.y == 0; }
  /// The tangent of its slope, if it faces up.
  Fixed gradient() const { return gradient_; }
  /// Whether it is ground to a body that stands on slopes of up to this gradient.
  bool is_ground_for(Fixed steepest) const {
    // With a little to spare, for the rounding of corners.
    return faces_up() && Word{gradient_.raw()} * 200 <= steepest.raw() * 201;
  }
  /// The way that it faces, seen from above: downhill. Zero if it is level.
  Vec3 outward() const { return outward_; }

  bool is_in_front(const Vec3& point) const { return distance_of(point) >= 0; }
  /// The height of its plane at a place. It must not be upright.
  Fixed plane_height(const Vec3& place) const;
  /// Empty unless the face is over or under that place.
  std::optional<Fixed> height_at(const Vec3& place) const;
  Hit hit(const Vec3& from, const Vec3& to) const;
  /// The contact from the part of the face that is strictly between two heights, if that is within
  /// `reach` of `point`. Its gap is zero for a point that is over or under that part.
  std::optional<Contact> contact_with(const Vec3& point, Fixed bottom, Fixed top,
                                      Fixed reach) const;

 private:
  /// In raw units. A level is small enough for a cross product of differences to fit.
  struct Point {
    Word x, y, z;

    static Point of(const Vec3& v) { return {v.x.raw(), v.y.raw(), v.z.raw()}; }
    Point operator-(const Point& b) const { return {x - b.x, y - b.y, z - b.z}; }
    Point cross(const Point& b) const {
      return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
    Wide dot(const Point& b) const { return Wide{x} * b.x + Wide{y} * b.y + Wide{z} * b.z; }
  };

  Point corner(std::size_t i) const { return Point::of(corners_[i]); }
  /// From its plane, times the length of its normal.
  Wide distance_of(const Vec3& point) const { return normal_.dot(Point::of(point) - corner(0)); }

  Bounds bounds_;
  std::array<Vec3Packed, 3> corners_;
  Vec3Packed outward_;
  Point normal_;
  Fixed32 gradient_;
  bool is_of_solid_;
  Surface surface_;
};

}  // namespace statecast
