// A level's collision geometry, and exact queries on it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "physics/blockers.h"
#include "physics/body.h"

namespace statecast {

struct Triangle {
  std::array<Vec3Packed, 3> corners;  ///< Counter-clockwise, seen from outside.
  std::uint32_t colour = 0;           ///< 0xRRGGBB, for clients.
  bool is_of_solid = false;           ///< It is part of a closed shape, which has an inside.
};

class Terrain {
 public:
  /// The longest move that `slide` takes.
  static constexpr Fixed longest_move = Fixed::ratio(1, 4);

  /// Without the flat ground at height 0, nothing falls below the lowest corner.
  Terrain(std::vector<Triangle> triangles, const Area& bounds, bool has_ground,
          std::vector<Blocker> blockers = {});

  std::span<const Triangle> triangles() const { return triangles_; }
  /// The queries below ignore blockers: each world has its own `ClosedBlockers`.
  std::span<const Blocker> blockers() const { return blockers_; }
  const Area& bounds() const { return bounds_; }
  bool has_ground() const { return has_ground_; }
  Fixed base() const { return base_; }
  /// Whether a triangle faces up, and slopes by 45 degrees at most.
  bool is_walkable(std::size_t triangle) const { return faces_[triangle].is_walkable; }

  /// The height of the highest surface under `feet`, or within a step above them.
  Fixed floor_at(const Vec3& feet) const;
  /// The height of the lowest surface more than a step above `feet`; `Fixed::max()` if none.
  Fixed ceiling_at(const Vec3& feet) const;
  bool is_inside_solid(const Vec3& point) const;
  /// Line of sight between two points.
  bool is_clear(const Vec3& from, const Vec3& to) const;
  /// Raycasts against the triangles.
  Hit hit(const Vec3& from, const Vec3& to) const;
  /// Slides a horizontal move along the walls.
  Vec3 slide(const Vec3& feet, const Vec3& move) const;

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

  struct Face {
    Point low, high;
    Point normal;
    std::array<Point, 3> corners;
    bool is_walkable = false;
    bool is_of_solid = false;

    /// Empty unless the face is over or under that place.
    std::optional<Word> height_at(const Point& place) const;
    bool is_crossed_by(const Point& from, const Point& to) const;
  };

  void build_grid();
  Word surface_under(const Point& knees) const;
  std::size_t cell_at(Word x, Word z) const;
  /// Broad phase: at least the faces that a figure at `place` could touch in one move.
  std::span<const std::uint32_t> faces_near(const Point& place) const;
  /// Whether `accept(face)` holds for any face that the line crosses. It may see a face twice.
  template <typename Accept>
  bool any_crossed(const Point& a, const Point& b, const Accept& accept) const;
  static std::optional<Contact> contact_with(const Face& wall, const Vec3& feet);

  std::vector<Triangle> triangles_;
  std::vector<Blocker> blockers_;
  std::vector<Face> faces_;
  Area bounds_;
  bool has_ground_;
  Fixed base_;

  int cell_bits_ = 17;  ///< About two metres.
  std::size_t columns_ = 0;
  std::vector<std::uint32_t> cell_starts_;
  std::vector<std::uint32_t> cell_faces_;
};

}  // namespace statecast
