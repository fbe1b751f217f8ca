// Collide and slide: a figure against walls.
//
// Seen from above, the part of a face between a figure's knees and its head is a convex shape. A
// move that does not close on the shape's nearest point by more than the gap cannot touch it. So
// moves are cut before they are made, and nothing is ever pushed out of a wall or through one.
#include "physics/terrain.h"

namespace statecast {
namespace {

/// What rounding may add to a move, in raw units.
constexpr Fixed rounding = Fixed::from_raw(2);

/// A triangle cut by two planes has five corners at most.
struct Polygon {
  std::array<Vec3, 5> items;
  std::size_t size = 0;

  void add(const Vec3& corner) { items.at(size++) = corner; }
};

/// The part above `height` if `side` is 1, or below it if `side` is -1.
Polygon clipped(const Polygon& polygon, Fixed height, Word side) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const Vec3& a = polygon.items[i];
    const Vec3& b = polygon.items[(i + 1) % polygon.size];
    const bool keeps_a = (a.y - height) * side > Fixed{};
    if (keeps_a) kept.add(a);
    if (keeps_a != ((b.y - height) * side > Fixed{}))
      kept.add(a + resized(b - a, b.y - a.y, height - a.y));
  }
  return kept;
}

Word level_dot(const Vec3& a, const Vec3& b) {
  return a.x.raw() * b.x.raw() + a.z.raw() * b.z.raw();
}

/// From the polygon's nearest point to the origin, seen from above. Empty if the origin is inside.
std::optional<Vec3> gap_to_origin(const Polygon& polygon) {
  Vec3 nearest = flat(polygon.items[0]);
  std::size_t on_the_left = 0;
  std::size_t on_the_right = 0;
  std::size_t edges = 0;
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const Vec3 a = flat(polygon.items[i]);
    const Vec3 edge = flat(polygon.items[(i + 1) % polygon.size]) - a;
    const Word square = level_dot(edge, edge);
    if (square == 0) continue;
    const Word along = std::clamp<Word>(-level_dot(a, edge), 0, square);
    const Vec3 point = a + resized(edge, Fixed::from_raw(square), Fixed::from_raw(along));
    if (raw_square(point) < raw_square(nearest)) nearest = point;
    const Word side = level_dot(a, {edge.z, {}, -edge.x});
    ++edges;
    on_the_left += side > 0 ? 1 : 0;
    on_the_right += side < 0 ? 1 : 0;
  }
  if (edges > 2 && std::max(on_the_left, on_the_right) == edges) return std::nullopt;
  return Vec3{} - nearest;
}

}  // namespace

std::optional<Contact> Terrain::contact_with(const Face& wall, const Vec3& feet) {
  constexpr Fixed reach = figure::radius + longest_move;
  const Point low = wall.low - Point::of(feet);
  const Point high = wall.high - Point::of(feet);
  if (high.y <= figure::step.raw() || low.y >= figure::height.raw() ||
      std::max({low.x, low.z, -high.x, -high.z}) > reach.raw()) {
    return std::nullopt;
  }
  // A floor blocks only a figure that is under it.
  const Point knees = Point::of({feet.x, feet.y + figure::step, feet.z});
  if (wall.is_walkable && wall.normal.dot(knees - wall.corners[0]) >= 0) return std::nullopt;
  Polygon polygon;
  for (const auto& [x, y, z] : wall.corners) polygon.add(to_vector(std::array{x, y, z}) - feet);
  polygon = clipped(clipped(polygon, figure::step, 1), figure::height, -1);
  if (polygon.size == 0) return std::nullopt;

  const std::optional<Vec3> gap = gap_to_origin(polygon);
  const Fixed distance = gap ? length(*gap) : Fixed{};
  if (distance > reach) return std::nullopt;
  // A figure that has just stepped off a ledge is so near its side that the gap has no direction.
  const bool touches = distance < Fixed::ratio(1, 100);
  const Vec3 away =
      touches ? Vec3{Fixed::from_raw(wall.normal.x), {}, Fixed::from_raw(wall.normal.z)} : *gap;
  if (away == Vec3{}) return std::nullopt;
  return Contact{resized(away, length(away), Fixed::one()), distance};
}

Vec3 Terrain::slide(const Vec3& feet, const Vec3& move) const {
  std::vector<Contact> contacts;
  for (const std::uint32_t index : faces_near(Point::of(feet))) {
    if (const auto contact = contact_with(faces_[index], feet)) contacts.push_back(*contact);
  }
  if (contacts.empty()) return move;

  // A figure wedged in a slot that is too narrow counts as thinner, so that it can get out.
  const auto is_close = [](const Contact& c) {
    return c.gap < figure::radius * Fixed::ratio(9, 10);
  };
  const bool is_wedged = std::ranges::any_of(contacts, [&](const Contact& a) {
    return is_close(a) && std::ranges::any_of(contacts, [&](const Contact& b) {
             return is_close(b) && a.away.x * b.away.x + a.away.z * b.away.z < Fixed::ratio(-1, 2);
           });
  });
  const Fixed radius = is_wedged ? figure::radius / 8 : figure::radius;

  Vec3 allowed = move;
  const auto lack = [&](const Contact& c) {
    // A figure well inside the radius must gain more than rounding could lose.
    const Fixed least = c.gap < radius / 2 ? rounding * 2 : std::min(radius - c.gap, Fixed{});
    return least - (allowed.x * c.away.x + allowed.z * c.away.z);
  };
  // The deepest contact is resolved first, which often clears the others on its side.
  constexpr int most_passes = 6;
  for (int pass = 0; pass < most_passes; ++pass) {
    const Contact& worst = *std::ranges::max_element(contacts, {}, lack);
    if (lack(worst) <= rounding) return allowed;
    allowed = allowed + worst.away * lack(worst);
  }
  return {};
}

}  // namespace statecast
