// How a level is cut into cells and tiles for a body. Baking a navmesh and loading it must agree on
// this.
#pragma once

#include <array>
#include <cmath>

#include "physics/terrain.h"

namespace statecast::level {

using Floats = std::array<float, 3>;

inline float to_metres(Fixed value) { return static_cast<float>(value.to_double()); }

/// Rounds to the millimetre.
inline Fixed from_metres(float metres) {
  return Fixed::ratio(std::llround(double{metres} * 1000), 1000);
}

inline constexpr int tile_cells = 256;
inline constexpr int max_polygon_corners = 6;
/// Detour's references have 22 bits for a tile and a polygon, and the largest level has 400 tiles.
inline constexpr int max_tile_polygons = 1 << 13;

/// Floats are measured from the level's own corner, so they are as fine anywhere in the world.
class Tiling {
 public:
  Tiling(const Terrain& terrain, const BodyShape& shape)
      : origin_{terrain.bounds().min_x, terrain.base() - Fixed::one(), terrain.bounds().min_z},
        size_{terrain.bounds().max_x - origin_.x, terrain.summit() + shape.height * 2 - origin_.y,
              terrain.bounds().max_z - origin_.z} {
    constexpr Word most_cells_across = 5000;
    constexpr Word most_cells_up = 8000;  // Recast has 13 bits for a height.
    cell_ = std::max(std::clamp(shape.radius / 2, Fixed::ratio(1, 10), Fixed::ratio(3, 10)),
                     std::max(size_.x, size_.z) / most_cells_across);
    cell_height_ = std::max(Fixed::ratio(1, 20), size_.y / most_cells_up);
  }

  Fixed cell() const { return cell_; }
  Fixed cell_height() const { return cell_height_; }
  float tile_size() const { return to_metres(cell_ * tile_cells); }
  int columns() const { return tiles_along(size_.x); }
  int rows() const { return tiles_along(size_.z); }

  Floats low_corner(int column, int row) const {
    return {static_cast<float>(column) * tile_size(), 0, static_cast<float>(row) * tile_size()};
  }
  Floats high_corner(int column, int row) const {
    const Floats next = low_corner(column + 1, row + 1);
    return {next[0], to_metres(size_.y), next[2]};
  }
  /// The middle of a column of cells, at a height in cells.
  Vec3 cell_middle(Word x, Word y, Word z) const {
    return origin_ + Vec3{cell_ * x + cell_ / 2, cell_height_ * y, cell_ * z + cell_ / 2};
  }

  Floats to_floats(const Vec3& point) const {
    const Vec3 v = point - origin_;
    return {to_metres(v.x), to_metres(v.y), to_metres(v.z)};
  }
  Vec3 from_floats(const float* v) const {
    return origin_ + Vec3{from_metres(v[0]), from_metres(v[1]), from_metres(v[2])};
  }

 private:
  int tiles_along(Fixed metres) const {
    return static_cast<int>((metres.raw() - 1) / (cell_ * tile_cells).raw() + 1);
  }

  Vec3 origin_, size_;
  Fixed cell_, cell_height_;
};

}  // namespace statecast::level
