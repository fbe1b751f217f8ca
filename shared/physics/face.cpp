#include "physics/face.h"

#include <tuple>

namespace statecast {
namespace {

template <typename Number>
bool have_one_sign(Number a, Number b, Number c) {
  return (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0);
}

/// A triangle cut by two planes has five corners at most.
struct Polygon {
  std::array<Vec3, 5> items;
  std::size_t size = 0;

  void add(const Vec3& corner) { items.at(size++) = corner; }
  const Vec3& after(std::size_t i) const { return items[i + 1 == size ? 0 : i + 1]; }
};

/// The part above `height` if `side` is 1, or below it if `side` is -1.
Polygon clipped(const Polygon& polygon, Fixed height, Word side) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const Vec3& a = polygon.items[i];
    const Vec3& b = polygon.after(i);
    const bool keeps_a = (a.y - height) * side > Fixed{};
    if (keeps_a) kept.add(a);
    if (keeps_a == ((b.y - height) * side > Fixed{})) continue;
    // Always from the lower end, so that two faces cut the edge that they share at one point.
    const auto& [from, to] = a.y < b.y ? std::tie(a, b) : std::tie(b, a);
    kept.add(from + resized(to - from, to.y - from.y, height - from.y));
  }
  return kept;
}

Word level_dot(const Vec3& a, const Vec3& b) {
  return a.x.raw() * b.x.raw() + a.z.raw() * b.z.raw();
}

/// The polygon's nearest point to the origin, seen from above.
Vec3 nearest_to_origin(const Polygon& polygon) {
  Vec3 nearest = flat(polygon.items[0]);
  std::size_t on_the_left = 0;
  std::size_t on_the_right = 0;
  std::size_t edges = 0;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const Vec3 a = flat(polygon.items[i]);
    const Vec3 edge = flat(polygon.after(i)) - a;
    const Word square = level_dot(edge, edge);
    if (square == 0) continue;
    const Word along = std::clamp<Word>(-level_dot(a, edge), 0, square);
    const Vec3 point = a + resized(edge, Fixed::from_raw(square), Fixed::from_raw(along));
    if (level_dot(point, point) < level_dot(nearest, nearest)) nearest = point;
    const Word side = level_dot(a, across(edge));
    ++edges;
    on_the_left += side > 0 ? 1 : 0;
    on_the_right += side < 0 ? 1 : 0;
  }
  return edges > 2 && std::max(on_the_left, on_the_right) == edges ? Vec3{} : nearest;
}

}  // namespace

Face::Face(const Triangle& triangle)
    : bounds_(Bounds::between(triangle.corners[0], triangle.corners[1])
                  .joined({triangle.corners[2], triangle.corners[2]})),
      corners_(triangle.corners),
      normal_((corner(1) - corner(0)).cross(corner(2) - corner(0))),
      is_of_solid_(triangle.is_of_solid),
      surface_(triangle.surface) {
  const Vec3 level{Fixed::from_raw(normal_.x), {}, Fixed::from_raw(normal_.z)};
  outward_ = normalised(level);
  gradient_ = length(level) / Fixed::from_raw(normal_.y);
}

Fixed Face::plane_height(const Vec3& place) const {
  if (bounds_.low.y == bounds_.high.y) return bounds_.low.y;
  const Point a = corner(0);
  const Wide fall = normal_.dot({place.x.raw() - a.x, 0, place.z.raw() - a.z}) / normal_.y;
  return Fixed::from_raw(saturate(a.y - fall));
}

std::optional<Fixed> Face::height_at(const Vec3& place) const {
  if (is_upright()) return std::nullopt;
  const auto side = [&](const Point& a, const Point& b) {
    return (b.x - a.x) * (place.z.raw() - a.z) - (b.z - a.z) * (place.x.raw() - a.x);
  };
  const auto [a, b, c] = std::array{corner(0), corner(1), corner(2)};
  if (!have_one_sign(side(a, b), side(b, c), side(c, a))) return std::nullopt;
  return plane_height(place);
}

Hit Face::hit(const Vec3& from, const Vec3& to) const {
  const Wide before = distance_of(from);
  const Wide after = distance_of(to);
  if ((before > 0) == (after > 0)) return std::nullopt;
  const Point start = Point::of(from);
  const auto [a, b, c] = std::array{corner(0) - start, corner(1) - start, corner(2) - start};
  const Point ray = Point::of(to) - start;
  if (!have_one_sign(ray.dot(a.cross(b)), ray.dot(b.cross(c)), ray.dot(c.cross(a))))
    return std::nullopt;
  return Fixed::from_raw(saturate(before * Fixed::scale / (before - after)));
}

std::optional<Contact> Face::contact_with(const Vec3& point, Fixed bottom, Fixed top,
                                          Fixed reach) const {
  if (Fixed{bounds_.high.y} <= bottom || Fixed{bounds_.low.y} >= top) return std::nullopt;
  // Most walls that come this far are ruled out by their planes. `outward_` is not exact.
  constexpr Fixed error = Fixed::ratio(3, 100);
  if (is_upright() && abs(dot(outward_, point - corners_[0])) > reach + error) return std::nullopt;

  Polygon polygon;
  for (const Vec3 each : corners_) polygon.add(each - flat(point));
  if (Fixed{bounds_.low.y} <= bottom) polygon = clipped(polygon, bottom, 1);
  if (Fixed{bounds_.high.y} >= top) polygon = clipped(polygon, top, -1);
  if (polygon.size == 0) return std::nullopt;
  const Vec3 nearest = nearest_to_origin(polygon);
  if (raw_square(nearest) > raw_square(reach)) return std::nullopt;
  if (nearest == Vec3{}) return Contact{outward_, {}};
  const Fixed gap = length(nearest);
  return Contact{resized(nearest, gap, -Fixed::one()), gap};
}

}  // namespace statecast
