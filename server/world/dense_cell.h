// A finer grid over one crowded cell of a Grid, valid for one tick. A small search there then
// visits only nearby entities, and not the whole cell.
#pragma once

#include <span>
#include <vector>

#include "physics/area.h"
#include "world/entity.h"

namespace statecast {

class DenseCell {
 public:
  struct Standing {
    EntityIndex index;
    Vec3Packed position;
  };

  /// `range` is the square that contains the members.
  void sort(const Area& range, std::span<const Standing> members);
  /// Adds every member within `radius` of `centre`, and some others. Heights are ignored.
  void near(const Vec3& centre, Fixed radius, std::vector<EntityIndex>& found) const;

 private:
  /// The squares along each side.
  static constexpr Word side = 64;

  Word column_of(Fixed x) const { return along(x, range_.min_x, range_.max_x); }
  Word row_of(Fixed z) const { return along(z, range_.min_z, range_.max_z); }
  static Word along(Fixed at, Fixed low, Fixed high) {
    return std::min((std::clamp(at, low, high) - low).raw() * side / (high - low).raw(), side - 1);
  }

  Area range_;
  std::vector<EntityIndex> sorted_;    ///< By row, and then by column.
  std::vector<std::uint32_t> starts_;  ///< Of each square in `sorted_`, and then its end.
};

}  // namespace statecast
