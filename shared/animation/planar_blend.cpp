// 2D blend trees: simple directional, freeform directional and freeform Cartesian.
#include <algorithm>
#include <span>

#include "animation/blend.h"
#include "statecast/maths.h"

namespace statecast {
namespace {

using Children = std::span<const Motion::Child>;

struct Point {
  Fixed x, y;

  bool is_origin() const { return x == Fixed{} && y == Fixed{}; }
};

Point point_of(const Motion::Child& child) { return {child.x, child.y}; }
Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
Wide dot(Point a, Point b) { return Wide{a.x.raw()} * b.x.raw() + Wide{a.y.raw()} * b.y.raw(); }
Wide cross(Point a, Point b) { return Wide{a.x.raw()} * b.y.raw() - Wide{a.y.raw()} * b.x.raw(); }
Fixed quotient(Wide a, Wide b) { return Fixed::from_raw(saturate(a * Fixed::scale / b)); }

struct Polar {
  Fixed radius;
  Fixed degrees;

  static Polar of(Point p) { return {length({p.x, {}, p.y}), yaw_of({p.y, {}, p.x})}; }

  /// Anticlockwise is positive. The origin lies in every direction.
  Fixed turn_to(const Polar& other) const {
    if (radius == Fixed{} || other.radius == Fixed{}) return {};
    return shortest_turn(other.degrees - degrees);
  }
};

/// Gradient band interpolation: a child's weight at `offset` from it, in the band that falls from 1
/// at the child to 0 at another child that is `span` away.
Fixed band(Point offset, Point span) {
  if (span.is_origin()) return Fixed::one();
  return Fixed::one() - quotient(dot(offset, span), dot(span, span));
}

template <typename Band>
PlanarWeights narrowest_bands(std::size_t count, const Band& band_between) {
  PlanarWeights weights;
  for (std::size_t i = 0; i < count; ++i) {
    Fixed least = count > 1 ? Fixed::max() : Fixed::one();
    for (std::size_t j = 0; j < count && least > Fixed{}; ++j) {
      if (j != i) least = std::min(least, band_between(i, j));
    }
    weights[i] = std::max(least, Fixed{});
  }
  return weights;
}

PlanarWeights freeform_cartesian(Children children, Point p) {
  return narrowest_bands(children.size(), [&](std::size_t i, std::size_t j) {
    return band(p - point_of(children[i]), point_of(children[j]) - point_of(children[i]));
  });
}

PlanarWeights freeform_directional(Children children, Point point) {
  std::array<Polar, limits::planar_motions> polar;
  std::ranges::transform(children, polar.begin(), Polar::of, point_of);
  const Polar p = Polar::of(point);
  const auto twice_in_radians = [](Fixed degrees) {
    return Fixed::from_raw(multiply_divide(degrees.raw(), 3'141'592'654, 90'000'000'000));
  };
  return narrowest_bands(children.size(), [&](std::size_t i, std::size_t j) {
    const Polar& from = polar[i];
    const Polar& to = polar[j];
    const Fixed turn = from.turn_to(p);
    Fixed span = from.turn_to(to);
    if (from.radius == Fixed{}) span = p.turn_to(to);
    if (to.radius == Fixed{}) span = turn;
    // A child directly opposite lies in both directions; use the turn that passes the point.
    if (span == -full_turn / 2 && turn > Fixed{}) span = -span;
    const Fixed mean = (from.radius + to.radius) / 2;
    if (mean == Fixed{}) return Fixed::one();
    return band({(p.radius - from.radius) / mean, twice_in_radians(turn)},
                {(to.radius - from.radius) / mean, twice_in_radians(span)});
  });
}

/// The child that is the least turn from `p` on one side of it, or straight along it.
std::optional<std::size_t> nearest_by_angle(Children children, Point p, int side) {
  std::optional<std::size_t> nearest;
  for (std::size_t i = 0; i < children.size(); ++i) {
    const Point child = point_of(children[i]);
    const Wide across = cross(p, child) * side;
    if (across < 0 || (across == 0 && dot(p, child) <= 0)) continue;
    if (!nearest || cross(child, point_of(children[*nearest])) * side > 0) nearest = i;
  }
  return nearest;
}

PlanarWeights simple_directional(Children children, Point p) {
  PlanarWeights weights;
  Fixed outer;
  const auto left = nearest_by_angle(children, p, 1);
  const auto right = nearest_by_angle(children, p, -1);
  if (left && right) {
    const Point a = point_of(children[*left]);
    const Point b = point_of(children[*right]);
    if (cross(p, a) == 0) {
      outer = weights[*left] = std::min(quotient(dot(p, a), dot(a, a)), Fixed::one());
    } else if (cross(b, a) > 0) {
      // p = wa * a + wb * b, scaled back if it lies beyond the line between them.
      const Wide whole = std::max(cross(b, a), cross(b, p) + cross(p, a));
      outer = quotient(cross(b, p) + cross(p, a), whole);
      weights[*left] = quotient(cross(b, p), whole);
      weights[*right] = outer - weights[*left];
    }
  }

  const Fixed rest = Fixed::one() - outer;
  const auto centre = std::ranges::find_if(children, &Point::is_origin, point_of);
  if (centre != children.end()) {
    weights[centre - children.begin()] = rest;
    return weights;
  }
  // Multiplying the others, rather than dividing the rest, shares it out without rounding.
  for (Fixed32& weight : std::span{weights}.first(children.size())) {
    weight = Fixed{weight} * std::ssize(children) + rest;
  }
  return weights;
}

}  // namespace

PlanarWeights planar_weights(const Motion& blend, Fixed x, Fixed y) {
  // Within this range no product overflows.
  constexpr Fixed furthest = Fixed::from_int(limits::blend_coordinate);
  const Point p{std::clamp(x, -furthest, furthest), std::clamp(y, -furthest, furthest)};
  const Children children = blend.children;
  if (blend.type == Motion::Type::SimpleDirectional) return simple_directional(children, p);
  if (blend.type == Motion::Type::FreeformDirectional) {
    const PlanarWeights weights = freeform_directional(children, p);
    // Polar bands can leave a gap that no child covers. Cartesian bands cannot.
    if (weights != PlanarWeights{}) return weights;
  }
  return freeform_cartesian(children, p);
}

}  // namespace statecast
