// A level's collision geometry: its faces in a grid, and raycasts against them.
#pragma once

#include <span>
#include <vector>

#include "physics/body.h"
#include "physics/face.h"
#include "physics/obstacle.h"
#include "statecast/level_queries.h"

namespace statecast {

class Terrain {
 public:
  /// Without the flat ground at height 0, nothing falls below the lowest corner.
  Terrain(std::vector<Triangle> triangles, const Area& bounds, bool has_ground,
          std::vector<Blocker> blockers = {}, std::vector<OffMeshLink> links = {});

  std::span<const Triangle> triangles() const { return triangles_; }
  /// One for each triangle.
  std::span<const Face> faces() const { return faces_; }
  /// The queries below ignore blockers: each world has its own closed ones.
  std::span<const Blocker> blockers() const { return blockers_; }
  std::span<const OffMeshLink> links() const { return links_; }
  const Area& bounds() const { return bounds_; }
  bool has_ground() const { return has_ground_; }
  /// The lowest height at which anything stands, and the height of the highest corner.
  Fixed base() const { return base_; }
  Fixed summit() const { return summit_; }

  /// Whether `accept(face)` holds for any face whose bounds overlap these. It may see a face twice.
  template <typename Accept>
  bool any_face_in(const Bounds& bounds, const Accept& accept) const {
    const auto [first_column, last_column] = cells_along(bounds.low.x, bounds.high.x, columns_);
    const auto [first_row, last_row] = cells_along(bounds.low.z, bounds.high.z, rows_);
    for (std::size_t row = first_row; row <= last_row; ++row) {
      for (const std::uint32_t index : faces_in(row, first_column, last_column)) {
        if (face_bounds_[index].overlaps(bounds) && accept(faces_[index])) return true;
      }
    }
    return false;
  }
  template <typename Visit>
  void each_face_in(const Bounds& bounds, const Visit& visit) const {
    any_face_in(bounds, [&](const Face& face) {
      visit(face);
      return false;
    });
  }

  /// Broad phase: whether there is surely no floor or ceiling at a place, between the base and
  /// `point`.
  bool is_bare_up_to(const Vec3& point) const {
    const std::size_t row = cell_along(point.z.raw(), rows_);
    return point.y < lowest_surfaces_[first_cell(row) + cell_along(point.x.raw(), columns_)];
  }
  /// The height of the highest surface that faces up and is not above `point`.
  Fixed floor_under(const Vec3& point) const;
  /// The height of the lowest surface above `point`, up to `highest`, that is not one-way;
  /// `Fixed::max()` if none.
  Fixed surface_over(const Vec3& point, Fixed highest = Fixed::max()) const;
  /// Whether a box or a ramp holds the point.
  bool is_inside_solid(const Vec3& point) const;
  /// Whether the point sees the backs of faces above it and on all sides, as in a closed mesh.
  bool is_enclosed(const Vec3& point) const;
  /// Line of sight between two points.
  bool is_clear(const Vec3& from, const Vec3& to) const;
  /// Raycasts against the triangles.
  Hit hit(const Vec3& from, const Vec3& to) const;

 private:
  /// A face is listed in every cell that comes this near it, so that most queries read one cell.
  static constexpr Word cell_margin = Fixed::ratio(6, 10).raw();

  /// One direction of the grid.
  struct Axis {
    Word start = 0;
    Word last_cell = 0;
  };

  void build_grid();
  std::size_t cell_along(Word at, const Axis& axis) const {
    return static_cast<std::size_t>(
        std::clamp<Word>((at - axis.start) >> cell_bits_, 0, axis.last_cell));
  }
  /// The first and the last cell that must be read to find every face between two places.
  std::pair<std::size_t, std::size_t> cells_along(Fixed32 low, Fixed32 high,
                                                  const Axis& axis) const {
    const std::size_t last = cell_along(Word{high.raw()} - cell_margin, axis);
    return {std::min(cell_along(Word{low.raw()} + cell_margin, axis), last), last};
  }
  std::size_t first_cell(std::size_t row) const { return row * index_of(columns_.last_cell + 1); }
  std::span<const std::uint32_t> faces_in(std::size_t row, std::size_t first_column,
                                          std::size_t last_column) const {
    const std::uint32_t* starts = &cell_starts_[first_cell(row)];
    return {cell_faces_.data() + starts[first_column],
            cell_faces_.data() + starts[last_column + 1]};
  }
  /// Whether `accept(face, share)` holds for any face that the line crosses, `share` of the way
  /// along. It may see a face twice.
  template <typename Accept>
  bool any_crossed(const Vec3& from, const Vec3& to, const Accept& accept) const;

  std::vector<Triangle> triangles_;
  std::vector<Blocker> blockers_;
  std::vector<OffMeshLink> links_;
  std::vector<Face> faces_;
  std::vector<Bounds> face_bounds_;  ///< Apart from the faces, since the broad phase reads no more.
  Area bounds_;
  bool has_ground_;
  Fixed base_, summit_;

  int cell_bits_ = 17;  ///< About two metres.
  Axis columns_, rows_;
  std::vector<std::uint32_t> cell_starts_;
  std::vector<std::uint32_t> cell_faces_;
  /// By cell: the bottom of its faces that are not upright and rise above the base.
  std::vector<Fixed32> lowest_surfaces_;
};

}  // namespace statecast
