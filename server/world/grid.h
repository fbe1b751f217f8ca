// Finds the entities that may be near a point, without keeping track of them from tick to tick.
//
// The grid is loose: an entity stays filed in a cell until it is some way outside it. Its segment
// tells when that will be, so a sleeping walker costs one timer. The cell knows only a box round
// everywhere that the entity has walked since it was filed, so one that keeps to its beat soon
// costs nothing at all.
#pragma once

#include <vector>

#include "statecast/function_ref.h"
#include "world/dense_cell.h"

namespace statecast {

class Grid {
 public:
  /// Where entities stand for a search.
  struct Positions {
    std::uint64_t version;  ///< Never 0. While it stays the same, so do they.
    FunctionRef<Vec3(EntityIndex)> of;
  };

  explicit Grid(const Area& ground);

  /// Where an entity may go before it must be filed again.
  static Area range_of(const Entity& entity) { return range_of(entity.filing.cell); }

  Filing insert(EntityIndex index, const Vec3& position);
  /// Grows an entity's box to hold a straight walk within its range.
  void extend(Filing& filing, const Vec3& from, const Vec3& to);
  /// Returns the entity whose filing must be given this one's place.
  EntityIndex erase(const Filing& filing);

  /// Adds to `found`, in no stated order, all that are within `radius` of `centre` and some that
  /// are not. Heights are ignored. If that would mean going through more than `most`, it adds
  /// none and returns false.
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

  /// What only a crowded cell needs. It is kept apart because a large world has many other cells.
  struct Crowd {
    std::uint64_t version = 0;   ///< Of the positions, or 0 once the members have changed.
    std::uint32_t searches = 0;  ///< The small ones, at that version.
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
  /// To change.
  std::vector<Member>& members_of(Cell cell) {
    List& list = lists_[list_of_cell_[number_of(cell)] - 1];
    if (list.crowd != 0) crowds_[list.crowd - 1].version = 0;
    return list.members;
  }

  Area ground_;
  Cell first_, last_;
  /// One more than the index of each cell's list, or zero. Only cells with members have one, so
  /// that a small kind in a large level takes little room.
  std::vector<std::uint32_t> list_of_cell_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> spare_lists_;
  mutable std::vector<Crowd> crowds_;
  mutable std::vector<DenseCell::Standing> standing_;  ///< Of the cell that is being sorted.
};

}  // namespace statecast
