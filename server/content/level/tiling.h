// How a level is cut into cells and tiles. Baking a navmesh and loading it must agree on this.
#pragma once

#include <array>
#include <cmath>

#include "physics/terrain.h"

namespace statecast::level {

using Floats = std::array<float, 3>;

inline float to_metres(Fixed value) { return static_cast<float>(value.to_double()); }
inline Floats to_floats(const Vec3& v) { return {to_metres(v.x), to_metres(v.y), to_metres(v.z)}; }

/// Rounds to the millimetre.
inline Vec3 from_floats(const float* v) {
  const auto rounded = [](float metres) {
    return Fixed::ratio(std::llround(double{metres} * 1000), 1000);
  };
  return {rounded(v[0]), rounded(v[1]), rounded(v[2])};
}

inline constexpr float cell_size = 0.2F;
inline constexpr float cell_height = 0.15F;
inline constexpr int tile_cells = 256;
inline constexpr float tile_size = cell_size * tile_cells;
inline constexpr int max_polygon_corners = 6;
/// Detour's references have 22 bits for a tile and a polygon, and the largest level has 400 tiles.
inline constexpr int max_tile_polygons = 1 << 13;

struct Tiling {
  explicit Tiling(const Terrain& terrain) {
    const Area& bounds = terrain.bounds();
    Fixed low = terrain.base();
    Fixed high = low;
    for (const Triangle& triangle : terrain.triangles()) {
      for (const Vec3 corner : triangle.corners) {
        low = std::min(low, corner.y);
        high = std::max(high, corner.y);
      }
    }
    origin = to_floats({bounds.min_x, low - Fixed::one(), bounds.min_z});
    top = to_metres(high + figure::height * 2);
    columns = static_cast<int>(std::ceil(to_metres(bounds.max_x - bounds.min_x) / tile_size));
    rows = static_cast<int>(std::ceil(to_metres(bounds.max_z - bounds.min_z) / tile_size));
  }

  Floats low_corner(int column, int row) const {
    return {origin[0] + static_cast<float>(column) * tile_size, origin[1],
            origin[2] + static_cast<float>(row) * tile_size};
  }
  Floats high_corner(int column, int row) const {
    const Floats next = low_corner(column + 1, row + 1);
    return {next[0], top, next[2]};
  }

  Floats origin{};
  float top = 0;
  int columns = 0;
  int rows = 0;
};

}  // namespace statecast::level
