// The terrain's grid of faces, and queries for heights and line of sight. slide.cpp has the walls.
#include "physics/terrain.h"

#include <cstdlib>
#include <numeric>
#include <utility>

namespace statecast {
namespace {

/// A face is listed in every cell that comes this near it.
constexpr Word cell_margin = (figure::radius + Terrain::longest_move + Fixed::ratio(5, 100)).raw();
/// Cells are made larger until the grid has no more entries than this.
constexpr std::size_t most_cell_entries = 1 << 22;

template <typename Number>
bool have_one_sign(Number a, Number b, Number c) {
  return (a >= 0 && b >= 0 && c >= 0) || (a <= 0 && b <= 0 && c <= 0);
}

}  // namespace

Terrain::Terrain(std::vector<Triangle> triangles, const Area& bounds, bool has_ground,
                 std::vector<Blocker> blockers)
    : triangles_(std::move(triangles)),
      blockers_(std::move(blockers)),
      bounds_(bounds),
      has_ground_(has_ground) {
  Word lowest = max_word;
  for (const Triangle& triangle : triangles_) {
    const auto [a, b, c] =
        std::array{Point::of(triangle.corners[0]), Point::of(triangle.corners[1]),
                   Point::of(triangle.corners[2])};
    const Point normal = (b - a).cross(c - a);
    const Point level{normal.x, 0, normal.z};
    faces_.push_back(
        {.low = {std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})},
         .high = {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})},
         .normal = normal,
         .corners = {a, b, c},
         // A hundredth more than 45 degrees, for the rounding of corners.
         .is_walkable = normal.y > 0 && Wide{normal.y} * normal.y >= level.dot(level) / 100 * 99,
         .is_of_solid = triangle.is_of_solid});
    lowest = std::min(lowest, faces_.back().low.y);
  }
  if (!has_ground && !faces_.empty()) base_ = Fixed::from_raw(lowest);
  build_grid();
}

void Terrain::build_grid() {
  const auto each_row = [&](const Face& face, const auto& visit) {
    const std::size_t first = cell_at(face.low.x - cell_margin, face.low.z - cell_margin);
    const std::size_t last = cell_at(face.high.x + cell_margin, face.high.z + cell_margin);
    for (std::size_t start = first; start <= last; start += columns_)
      visit(start, last % columns_ - first % columns_ + 1);
  };
  for (;; ++cell_bits_) {
    columns_ = static_cast<std::size_t>((bounds_.max_x - bounds_.min_x).raw() >> cell_bits_) + 1;
    std::uint64_t entries = 0;
    for (const Face& face : faces_)
      each_row(face, [&](std::size_t, std::size_t count) { entries += count; });
    if (entries <= most_cell_entries) break;
  }

  // A counting sort. Each start begins as the end of its cell, and comes down as that is filled.
  cell_starts_.assign(cell_at(bounds_.max_x.raw(), bounds_.max_z.raw()) + 2, 0);
  const auto each_cell = [&](const Face& face, const auto& visit) {
    each_row(face, [&](std::size_t start, std::size_t count) {
      std::ranges::for_each(std::span{cell_starts_}.subspan(start, count), visit);
    });
  };
  for (const Face& face : faces_) each_cell(face, [](std::uint32_t& count) { ++count; });
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  cell_faces_.resize(cell_starts_.back());
  for (std::uint32_t i = 0; i < faces_.size(); ++i)
    each_cell(faces_[i], [&](std::uint32_t& start) { cell_faces_[--start] = i; });
}

std::size_t Terrain::cell_at(Word x, Word z) const {
  const auto along = [&](Word at, Fixed low, Fixed high) {
    return static_cast<std::size_t>((std::clamp(at, low.raw(), high.raw()) - low.raw()) >>
                                    cell_bits_);
  };
  return along(z, bounds_.min_z, bounds_.max_z) * columns_ + along(x, bounds_.min_x, bounds_.max_x);
}

std::span<const std::uint32_t> Terrain::faces_near(const Point& place) const {
  const std::size_t cell = cell_at(place.x, place.z);
  return std::span{cell_faces_}.first(cell_starts_[cell + 1]).subspan(cell_starts_[cell]);
}

std::optional<Word> Terrain::Face::height_at(const Point& place) const {
  if (normal.y == 0 || place.x < low.x || place.x > high.x || place.z < low.z || place.z > high.z)
    return std::nullopt;
  const auto side = [&](const Point& a, const Point& b) {
    return (b.x - a.x) * (place.z - a.z) - (b.z - a.z) * (place.x - a.x);
  };
  const auto& [a, b, c] = corners;
  if (!have_one_sign(side(a, b), side(b, c), side(c, a))) return std::nullopt;
  if (low.y == high.y) return low.y;
  return a.y - static_cast<Word>(normal.dot({place.x - a.x, 0, place.z - a.z}) / normal.y);
}

bool Terrain::Face::is_crossed_by(const Point& from, const Point& to) const {
  const auto is_beside = [&](Word Point::* axis) {
    return std::max(from.*axis, to.*axis) < low.*axis ||
           std::min(from.*axis, to.*axis) > high.*axis;
  };
  if (is_beside(&Point::y) || is_beside(&Point::x) || is_beside(&Point::z)) return false;
  if ((normal.dot(from - corners[0]) > 0) == (normal.dot(to - corners[0]) > 0)) return false;
  const auto [a, b, c] = std::array{corners[0] - from, corners[1] - from, corners[2] - from};
  const Point ray = to - from;
  return have_one_sign(ray.dot(a.cross(b)), ray.dot(b.cross(c)), ray.dot(c.cross(a)));
}

Fixed Terrain::floor_at(const Vec3& feet) const {
  const Point knees = Point::of({feet.x, feet.y + figure::step, feet.z});
  const Word middle = surface_under(knees);
  if (middle >= feet.y.raw() - figure::step.raw()) return Fixed::from_raw(middle);

  // Over a drop, the edge of a figure's sole may still hold it, so it cannot fall through a crack.
  constexpr Word straight = figure::sole.raw();
  constexpr Word slant = straight * 7 / 10;
  Word edge = middle;
  for (const Word sign : {1, -1}) {
    for (const Point& offset :
         {Point{straight, 0, 0}, {0, 0, straight}, {slant, 0, slant}, {slant, 0, -slant}}) {
      edge = std::max(edge, surface_under(knees - Point{offset.x * sign, 0, offset.z * sign}));
    }
  }
  return Fixed::from_raw(edge - middle > figure::step.raw() ? edge : middle);
}

Word Terrain::surface_under(const Point& knees) const {
  Word floor = base_.raw();
  for (const std::uint32_t index : faces_near(knees)) {
    const Face& face = faces_[index];
    if (face.normal.y <= 0 || face.low.y > knees.y) continue;
    if (const auto height = face.height_at(knees); height && *height <= knees.y)
      floor = std::max(floor, *height);
  }
  return floor;
}

Fixed Terrain::ceiling_at(const Vec3& feet) const {
  const Point knees = Point::of({feet.x, feet.y + figure::step, feet.z});
  Word ceiling = max_word;
  for (const std::uint32_t index : faces_near(knees)) {
    if (const auto height = faces_[index].height_at(knees); height && *height > knees.y)
      ceiling = std::min(ceiling, *height);
  }
  return Fixed::from_raw(ceiling);
}

bool Terrain::is_inside_solid(const Vec3& point) const {
  // A ray up from inside a solid leaves more solids than it enters. The odd offsets keep the ray
  // off the edges between faces, where it would count both.
  const Point place = Point::of(point) - Point{7, 0, 19};
  int depth = 0;
  for (const std::uint32_t index : faces_near(place)) {
    const Face& face = faces_[index];
    if (face.is_of_solid && face.height_at(place) > place.y) depth += face.normal.y > 0 ? 1 : -1;
  }
  return depth > 0;
}

template <typename Accept>
bool Terrain::any_crossed(const Point& a, const Point& b, const Accept& accept) const {
  // Every point of the line is within `cell_margin` of one of these stops.
  const Word stops = std::max(std::abs(b.x - a.x), std::abs(b.z - a.z)) / (2 * cell_margin) + 1;
  std::span<const std::uint32_t> last;
  for (Word i = 0; i <= stops; ++i) {
    const auto faces =
        faces_near({a.x + (b.x - a.x) * i / stops, 0, a.z + (b.z - a.z) * i / stops});
    if (faces.empty() || faces.data() == std::exchange(last, faces).data()) continue;
    for (const std::uint32_t index : faces) {
      if (faces_[index].is_crossed_by(a, b) && accept(faces_[index])) return true;
    }
  }
  return false;
}

bool Terrain::is_clear(const Vec3& from, const Vec3& to) const {
  return !any_crossed(Point::of(from), Point::of(to), [](const Face&) { return true; });
}

Hit Terrain::hit(const Vec3& from, const Vec3& to) const {
  const Point a = Point::of(from);
  const Point b = Point::of(to);
  Hit first;
  any_crossed(a, b, [&](const Face& face) {
    const Wide share = face.normal.dot(a - face.corners[0]) * Fixed::scale / face.normal.dot(a - b);
    first = earlier(first, Fixed::from_raw(saturate(share)));
    return false;
  });
  return first;
}

}  // namespace statecast
