// The broad phase of spatial searches: a loose grid that finds the entities near a point.
//
// An entity stays in its cell until it is well outside it. Its segment predicts when that will be,
// so a sleeping walker costs one timer. The cell stores only a box around everywhere that the
// entity has walked since it was inserted, so an entity on a short patrol soon needs no updates.
#pragma once

#include <span>
#include <vector>

#include "physics/body.h"
#include "statecast/function_ref.h"
#include "world/entity.h"

namespace statecast {

/// A finer grid over one crowded cell, valid for one tick. A small search there then visits only
/// nearby entities, and not the whole cell.
class DenseCell {
 public:
  struct Member {
    EntityIndex index;
    Vec3Packed position;
  };

  /// `range` is the square that contains the members.
  void sort(const Area& range, std::span<const Member> members);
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

class Grid {
 public:
  /// The entities' positions during a search.
  struct Positions {
    std::uint64_t version;  ///< Never 0. It changes whenever a position may have.
    FunctionRef<Vec3(EntityIndex)> of;
  };

  explicit Grid(const Area& ground);

  /// The area that an entity may move in before it must change cells.
  static Area range_of(const Entity& entity) { return range_of(entity.grid_entry.cell); }

  GridEntry insert(EntityIndex index, const Vec3& position);
  /// Grows an entity's box to hold a straight walk within its range.
  void extend(GridEntry& entry, const Vec3& from, const Vec3& to);
  /// Returns the entity that took the erased entry's `place`. The caller must update its entry.
  EntityIndex erase(const GridEntry& entry);

  /// Adds to `found`, in no stated order, every entity within `radius` of `centre` and some others.
  /// Heights are ignored. Adds nothing and returns false if it would have to scan more than `most`
  /// entities.
  bool near(const Vec3& centre, Fixed radius, const Positions& positions,
            std::vector<EntityIndex>& found, std::size_t most) const;

 private:
  using Cell = GridEntry::Cell;

  // In raw units. A range is then 64 m, which is 256 steps.
  static constexpr Word cell_size = 32 * Fixed::scale;
  static constexpr Fixed slack = Fixed::from_int(16);
  static constexpr Word box_step = Fixed::scale / 4;
  /// Beyond any level, and such that the origin is in the middle of a cell.
  static constexpr Word edge = 532 * cell_size + cell_size / 2;
  static_assert(edge > (limits::level_reach_metres + limits::solid_level_metres) * Fixed::scale);

  struct Member {
    EntityIndex index;
    GridEntry::Box box;
  };

  struct List {
    Cell cell;
    mutable std::uint32_t cache = 0;  ///< One more than its index in `dense_caches_`, or zero.
    std::vector<Member> members;
  };

  /// A crowded cell's finer grid. It is stored apart because most cells never need one.
  struct DenseCache {
    std::uint64_t version = 0;   ///< `Positions::version`, or 0 once the members have changed.
    std::uint32_t searches = 0;  ///< How many small searches there have been at that version.
    DenseCell dense;
  };

  static Area range_of(Cell cell) {
    const Fixed x = Fixed::from_raw(cell_size * cell.column - edge);
    const Fixed z = Fixed::from_raw(cell_size * cell.row - edge);
    const Fixed far = Fixed::from_raw(cell_size) + slack;
    return {x - slack, z - slack, x + far, z + far};
  }
  /// Null unless the cell is crowded, and has been searched often enough to be worth sorting.
  const DenseCell* sorted(const List& list, const Positions& positions) const;
  static void search(const List& list, const Vec3& centre, Fixed radius,
                     std::vector<EntityIndex>& found);
  /// Calls `visit(const List&)` for the cells from `low` to `high` that have members.
  template <typename Visit>
  void each_list(Cell low, Cell high, const Visit& visit) const;
  /// The part of `area` that is in a cell's range.
  static GridEntry::Box box_in(Cell cell, const Area& area);
  Cell cell_at(Fixed x, Fixed z) const;
  std::size_t number_of(Cell cell) const {
    return (cell.row - first_.row) * (last_.column - first_.column + 1U) + cell.column -
           first_.column;
  }
  /// For writing: invalidates the cell's finer grid.
  std::vector<Member>& members_of(Cell cell) {
    List& list = lists_[list_of_cell_[number_of(cell)] - 1];
    if (list.cache != 0) dense_caches_[list.cache - 1].version = 0;
    return list.members;
  }

  Area ground_;
  Cell first_, last_;
  /// One more than the index of each cell's list, or zero. Only cells with members have a list, so
  /// that a small kind in a large level takes little memory.
  std::vector<std::uint32_t> list_of_cell_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> spare_lists_;
  mutable std::vector<DenseCache> dense_caches_;
  mutable std::vector<DenseCell::Member> sort_buffer_;
};

}  // namespace statecast
