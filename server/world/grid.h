// The broad phase of spatial searches: a loose grid that finds the entities near a point.
//
// An entity stays in its cell until it is well outside it. Its segment predicts when that will be,
// so a sleeping walker costs one timer. The cell stores only a box around everywhere that the
// entity has walked since it was inserted, so an entity on a short patrol soon needs no updates.
#pragma once

#include <vector>

#include "statecast/function_ref.h"
#include "world/dense_cell.h"

namespace statecast {

class Grid {
 public:
  /// The entities' positions during a search.
  struct Positions {
    std::uint64_t version;  ///< Never 0. It changes whenever a position may have.
    FunctionRef<Vec3(EntityIndex)> of;
  };

  explicit Grid(const Area& ground);

  /// The area that an entity may move in before it must change cells.
  static Area range_of(const Entity& entity) { return range_of(entity.filing.cell); }

  Filing insert(EntityIndex index, const Vec3& position);
  /// Grows an entity's box to hold a straight walk within its range.
  void extend(Filing& filing, const Vec3& from, const Vec3& to);
  /// Returns the entity that took the erased entry's `place`. The caller must update its entry.
  EntityIndex erase(const Filing& filing);

  /// Adds to `found`, in no stated order, every entity within `radius` of `centre` and some others.
  /// Heights are ignored. Adds nothing and returns false if it would have to scan more than `most`
  /// entities.
  bool near(const Vec3& centre, Fixed radius, const Positions& positions,
            std::vector<EntityIndex>& found, std::size_t most) const;

 private:
  using Cell = Filing::Cell;

  // In raw units. A range is then 64 m, which is 256 steps.
  static constexpr Word cell_size = 32 * Fixed::scale;
  static constexpr Fixed slack = Fixed::from_int(16);
  static constexpr Word box_step = Fixed::scale / 4;
  static constexpr Word edge = limits::world_metres / 2 * Fixed::scale;

  struct Member {
    EntityIndex index;
    Filing::Box box;
  };

  struct List {
    Cell cell;
    mutable std::uint32_t crowd = 0;  ///< One more than its index in `crowds_`, or zero.
    std::vector<Member> members;
  };

  /// A crowded cell's finer grid. It is stored apart because most cells never need one.
  struct Crowd {
    std::uint64_t version = 0;  ///< `Positions::version`, or 0 once the members have changed.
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
  static Filing::Box box_in(Cell cell, const Area& area);
  Cell cell_at(Fixed x, Fixed z) const;
  std::size_t number_of(Cell cell) const {
    return (cell.row - first_.row) * (last_.column - first_.column + 1U) + cell.column -
           first_.column;
  }
  /// For writing: invalidates the cell's finer grid.
  std::vector<Member>& members_of(Cell cell) {
    List& list = lists_[list_of_cell_[number_of(cell)] - 1];
    if (list.crowd != 0) crowds_[list.crowd - 1].version = 0;
    return list.members;
  }

  Area ground_;
  Cell first_, last_;
  /// One more than the index of each cell's list, or zero. Only cells with members have a list, so
  /// that a small kind in a large level takes little memory.
  std::vector<std::uint32_t> list_of_cell_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> spare_lists_;
  mutable std::vector<Crowd> crowds_;
  mutable std::vector<DenseCell::Standing> standing_;  ///< A buffer for sorting a cell.
};

}  // namespace statecast
