#include "physics/terrain.h"

#include <numeric>
#include <set>
#include <utility>

namespace statecast {
namespace {

/// Cells are made larger until the grid has no more entries than this.
constexpr std::size_t most_cell_entries = 1 << 22;
/// These odd offsets keep a ray off the edges between faces, where it would count both.
constexpr Vec3 off_the_edges{Fixed::from_raw(7), Fixed::from_raw(13), Fixed::from_raw(19)};

}  // namespace

Terrain::Terrain(std::vector<Triangle> triangles, const Area& bounds, bool has_ground,
                 std::vector<Blocker> blockers, std::vector<OffMeshLink> links)
    : triangles_(std::move(triangles)),
      blockers_(std::move(blockers)),
      links_(std::move(links)),
      bounds_(bounds),
      has_ground_(has_ground) {
  for (const Triangle& triangle : triangles_)
    face_bounds_.push_back(faces_.emplace_back(triangle).bounds());
  if (!has_ground && !faces_.empty()) base_ = summit_ = face_bounds_.front().low.y;
  for (const auto& [low, high] : face_bounds_) {
    if (!has_ground) base_ = std::min<Fixed>(base_, low.y);
    summit_ = std::max<Fixed>(summit_, high.y);
  }
  build_grid();
}

void Terrain::build_grid() {
  const auto each_row = [&](const Bounds& face, const auto& visit) {
    const std::size_t first = cell_along(face.low.x.raw() - cell_margin, columns_);
    const std::size_t count = cell_along(face.high.x.raw() + cell_margin, columns_) - first + 1;
    const std::size_t last_row = cell_along(face.high.z.raw() + cell_margin, rows_);
    for (auto row = cell_along(face.low.z.raw() - cell_margin, rows_); row <= last_row; ++row)
      visit(first_cell(row) + first, count);
  };
  for (;; ++cell_bits_) {
    columns_ = {bounds_.min_x.raw(), (bounds_.max_x - bounds_.min_x).raw() >> cell_bits_};
    rows_ = {bounds_.min_z.raw(), (bounds_.max_z - bounds_.min_z).raw() >> cell_bits_};
    std::uint64_t entries = 0;
    for (const Bounds& face : face_bounds_)
      each_row(face, [&](std::size_t, std::size_t count) { entries += count; });
    if (entries <= most_cell_entries) break;
  }

  // A counting sort. Each start begins as the end of its cell, and comes down as that is filled.
  cell_starts_.assign(index_of((columns_.last_cell + 1) * (rows_.last_cell + 1) + 1), 0);
  const auto each_cell = [&](const Bounds& face, const auto& visit) {
    each_row(face, [&](std::size_t start, std::size_t count) {
      std::ranges::for_each(std::span{cell_starts_}.subspan(start, count), visit);
    });
  };
  for (const Bounds& face : face_bounds_) each_cell(face, [](std::uint32_t& count) { ++count; });
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  cell_faces_.resize(cell_starts_.back());
  for (std::uint32_t i = 0; i < faces_.size(); ++i)
    each_cell(face_bounds_[i], [&](std::uint32_t& start) { cell_faces_[--start] = i; });

  lowest_surfaces_.assign(cell_starts_.size(), Fixed::max());
  for (const Face& face : faces_) {
    if (face.is_upright() || Fixed{face.bounds().high.y} <= base_) continue;
    each_row(face.bounds(), [&](std::size_t start, std::size_t count) {
      for (Fixed32& lowest : std::span{lowest_surfaces_}.subspan(start, count))
        lowest = std::min<Fixed>(lowest, face.bounds().low.y);
    });
  }
}

Fixed Terrain::floor_under(const Vec3& point) const {
  Fixed floor = base_;
  each_face_in(Bounds::around(point, {}, base_, point.y), [&](const Face& face) {
    const auto height = face.faces_up() ? face.height_at(point) : std::nullopt;
    if (height && *height <= point.y) floor = std::max(floor, *height);
  });
  return floor;
}

Fixed Terrain::surface_over(const Vec3& point, Fixed highest) const {
  Fixed lowest = Fixed::max();
  if (point.y >= base_ && is_bare_up_to({point.x, highest, point.z})) return lowest;
  each_face_in(Bounds::around(point, {}, point.y, highest), [&](const Face& face) {
    if (const auto height = face.height_at(point); height > point.y && !face.is_one_way())
      lowest = std::min(lowest, *height);
  });
  return lowest;
}

bool Terrain::is_inside_solid(const Vec3& point) const {
  // A ray up from inside a solid leaves more solids than it enters.
  const Vec3 place = point - flat(off_the_edges);
  int depth = 0;
  each_face_in(Bounds::around(place, {}, place.y, summit_), [&](const Face& face) {
    if (face.is_of_solid() && face.height_at(place) > place.y) depth += face.faces_up() ? 1 : -1;
  });
  return depth > 0;
}

bool Terrain::is_enclosed(const Vec3& point) const {
  const Vec3 from = point + off_the_edges;
  const auto leaves_more_than_it_enters = [&](const Vec3& to) {
    std::set<const Face*> crossed;
    any_crossed(from, to, [&](const Face& face, Fixed) {
      crossed.insert(&face);
      return false;
    });
    const auto is_entered = [&](const Face* face) { return face->is_in_front(from); };
    return 2 * std::ranges::count_if(crossed, is_entered) < std::ssize(crossed);
  };
  const Fixed past = Fixed::one();
  return std::ranges::all_of(
      std::array{Vec3{from.x, summit_ + past, from.z}, Vec3{bounds_.min_x - past, from.y, from.z},
                 Vec3{bounds_.max_x + past, from.y, from.z},
                 Vec3{from.x, from.y, bounds_.min_z - past},
                 Vec3{from.x, from.y, bounds_.max_z + past}},
      leaves_more_than_it_enters);
}

template <typename Accept>
bool Terrain::any_crossed(const Vec3& from, const Vec3& to, const Accept& accept) const {
  const Bounds line = Bounds::between(from, to);
  const Word x = (to.x - from.x).raw();
  const Word z = (to.z - from.z).raw();
  // Every point of the line is within `cell_margin` of one of these stops.
  const Word stops = std::max({x, z, -x, -z}) / (2 * cell_margin) + 1;
  std::span<const std::uint32_t> last;
  for (Word i = 0; i <= stops; ++i) {
    const std::size_t column = cell_along(from.x.raw() + x * i / stops, columns_);
    const auto faces = faces_in(cell_along(from.z.raw() + z * i / stops, rows_), column, column);
    if (faces.empty() || faces.data() == std::exchange(last, faces).data()) continue;
    for (const std::uint32_t index : faces) {
      if (!face_bounds_[index].overlaps(line)) continue;
      const Hit hit = faces_[index].hit(from, to);
      if (hit && accept(faces_[index], *hit)) return true;
    }
  }
  return false;
}

bool Terrain::is_clear(const Vec3& from, const Vec3& to) const {
  return !any_crossed(from, to, [](const Face& face, Fixed) { return face.stops_rays(); });
}

Hit Terrain::hit(const Vec3& from, const Vec3& to) const {
  Hit first;
  any_crossed(from, to, [&](const Face& face, Fixed share) {
    if (face.stops_rays()) first = earlier(first, share);
    return false;
  });
  return first;
}

}  // namespace statecast
