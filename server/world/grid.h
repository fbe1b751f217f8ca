// Finds the entities of one kind near a point, without keeping track of them from tick to tick.
//
// The grid is loose: an entity stays filed in a cell until it is some way outside it. Its segment
// tells when that will be, so a sleeping walker costs one timer.
#pragma once

#include <cstdlib>
#include <span>
#include <unordered_map>
#include <vector>

#include "world/entity.h"

namespace statecast {

class Grid {
 public:
  /// Where an entity may go before it must be filed again.
  static Area range_of(const Entity& entity);

  void insert(Entity& entity, const Vec3& position);
  /// Call it when an entity that stays in its range has a new segment.
  void update(const Entity& entity);
  /// `entities` is the whole world's, by index.
  void erase(const Entity& entity, std::span<Entity> entities);

  /// Calls `visit(index, position)`, in no stated order, for those that are within `radius` of
  /// `centre` as `tick` begins.
  template <typename Visit>
  void within(const Vec3& centre, Fixed radius, Tick tick, const Visit& visit) const {
    const Wide square = raw_square(radius);
    const auto consider = [&](const Member& member) {
      // Most are turned away by one axis.
      const Ticks age = tick - member.since;
      if (std::abs(member.origin.x.raw() + member.velocity.x.raw() * age - centre.x.raw()) >
          radius.raw())
        return;
      const Vec3 position =
          Segment{.origin = member.origin, .velocity = member.velocity, .since = member.since}
              .position_before(tick);
      if (raw_square(position - centre) <= square) visit(member.index, position);
    };
    const Fixed reach = radius + slack;
    const Cell low = cell_at(centre.x - reach, centre.z - reach);
    const Cell high = cell_at(centre.x + reach, centre.z + reach);
    if (std::size_t{high.column - low.column + 1} * (high.row - low.row + 1) > cells_.size()) {
      for (const auto& [key, members] : cells_) {
        if (Cell::of(key).is_between(low, high)) std::ranges::for_each(members, consider);
      }
      return;
    }
    for (Cell cell = low; cell.row <= high.row; ++cell.row) {
      for (cell.column = low.column; cell.column <= high.column; ++cell.column) {
        const auto found = cells_.find(cell.key());
        if (found != cells_.end()) std::ranges::for_each(found->second, consider);
      }
    }
  }

 private:
  static constexpr Fixed cell_size = Fixed::from_int(32);
  static constexpr Fixed slack = Fixed::from_int(12);
  static constexpr Fixed edge = Fixed::from_int(limits::world_metres / 2);
  static constexpr std::uint32_t columns = 2 * edge.raw() / cell_size.raw() + 1;

  /// It has a copy of the entity's motion, so that a search reads one run of memory for each cell.
  struct Member {
    Vec3Packed origin;
    Vec3Packed velocity;
    Tick since;
    EntityIndex index;

    static Member of(const Entity& entity) {
      const Segment& segment = entity.actor.body.segment;
      return {segment.origin, segment.velocity, segment.since, entity.index()};
    }
  };

  struct Cell {
    std::uint32_t column, row;

    static Cell of(std::uint32_t key) { return {key % columns, key / columns}; }
    std::uint32_t key() const { return row * columns + column; }
    bool is_between(Cell low, Cell high) const {
      return column >= low.column && column <= high.column && row >= low.row && row <= high.row;
    }
  };

  static Cell cell_at(Fixed x, Fixed z);

  /// Only those with members, so that a small kind in a large level takes little room.
  std::unordered_map<std::uint32_t, std::vector<Member>> cells_;
};

}  // namespace statecast
