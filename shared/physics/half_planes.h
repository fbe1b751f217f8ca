// Finds the nearest move to a wanted one that keeps clear of several walls at once.
#pragma once

#include <array>
#include <optional>

#include "statecast/maths.h"

namespace statecast {

/// The horizontal moves that go at least `least` along `normal`, which has length 1.
struct HalfPlane {
  Vec3 normal;
  Fixed least;
};

/// A two-dimensional quadratic program that is solved exactly, one constraint at a time. Solving
/// for all the walls together is what lets a body come to rest in a corner.
class HalfPlanes {
 public:
  static constexpr std::size_t capacity = 8;

  explicit HalfPlanes(const Vec3& wanted) : wanted_(wanted) {}

  bool is_full() const { return count_ == capacity; }

  /// Adds a half-plane that the last answer is outside, so the new answer is on its edge. Empty if
  /// no move is in all of them.
  std::optional<Vec3> add(const HalfPlane& plane) {
    constexpr Fixed parallel = Fixed::ratio(1, 500);
    constexpr Fixed rounding = Fixed::from_raw(2);
    const Vec3 foot = plane.normal * plane.least;
    const Vec3 edge = across(plane.normal);
    Fixed first = -Fixed::max();
    Fixed last = Fixed::max();
    for (const auto& [normal, least] : std::span{planes_}.first(count_)) {
      const Fixed gain = dot(edge, normal);
      const Fixed lack = least - dot(foot, normal);
      if (gain > parallel) {
        first = std::max(first, lack / gain);
      } else if (gain < -parallel) {
        last = std::min(last, lack / gain);
      } else if (lack > rounding) {
        return std::nullopt;
      }
    }
    if (first > last) return std::nullopt;
    planes_.at(count_++) = plane;
    return foot + edge * std::clamp(dot(wanted_, edge), first, last);
  }

 private:
  Vec3 wanted_;
  std::array<HalfPlane, capacity> planes_;
  std::size_t count_ = 0;
};

}  // namespace statecast
