// A loose grid that finds the entities near a point, and costs a sleeping entity almost nothing.
//
// An entity stays in its cell until it is well outside it. Its segment predicts when that will be,
// so a sleeping walker costs one timer. The cell stores only a box around everywhere that the
// entity has walked since it was inserted, so an entity on a short patrol soon needs no updates.
#pragma once

#include <optional>
#include <vector>

#include "physics/body.h"
#include "world/entity.h"
#include "world/scratch_stack.h"

namespace statecast {

class Grid {
 public:
  explicit Grid(const Area& ground);

  /// The area that an entity may move in before it must change cells.
  static Area range_of(const GridEntry& entry) {
    const Word x = corner_of(entry.cell.column);
    const Word z = corner_of(entry.cell.row);
    return {Fixed::from_raw(x), Fixed::from_raw(z), Fixed::from_raw(x + range_size - 1),
            Fixed::from_raw(z + range_size - 1)};
  }

  GridEntry insert(EntityIndex index, const Vec3& position);
  /// Grows an entity's box to hold a point within its range.
  void extend(GridEntry& entry, const Vec3& point) {
    const GridBox box = box_in(entry.cell, point);
    if (!entry.box.contains(box)) grow_box(entry, box);
  }
  /// Returns the entity that took the erased entry's `place`. The caller must update its entry.
  EntityIndex erase(const GridEntry& entry);

  /// Pushes every entity within `radius` of `centre`, and some others, in no stated order. Heights
  /// are ignored. Returns how many it scanned; if that would be over `most`, it does nothing.
  std::optional<std::size_t> near(const Vec3& centre, Fixed radius, std::size_t most,
                                  ScratchStack<EntityIndex>& found) const;

 private:
  using Cell = GridEntry::Cell;

  // In raw units.
  static constexpr Word cell_size = 32 * Fixed::scale;
  static constexpr Word slack = 16 * Fixed::scale;
  static constexpr Word range_size = cell_size + 2 * slack;
  static constexpr Word box_step = range_size / GridBox::steps;
  /// Beyond any level, and such that the origin is in the middle of a cell.
  static constexpr Word edge = 532 * cell_size + cell_size / 2;
  static_assert(edge > (limits::level_reach_metres + limits::solid_level_metres) * Fixed::scale);

  struct Member {
    EntityIndex index;
    GridBox box;
  };

  struct List {
    Cell cell;
    std::vector<Member> members;
  };

  /// Where the range of a column or a row starts.
  static Word corner_of(Word line) { return cell_size * line - edge - slack; }
  /// The nearest step of that range to a coordinate.
  static std::uint32_t step_in(Word line, Word raw) {
    const Word along = std::clamp<Word>(raw - corner_of(line), 0, range_size - 1);
    return static_cast<std::uint32_t>(along) / std::uint32_t{box_step};
  }
  static GridBox box_in(Cell cell, const Vec3& point) {
    const std::uint32_t x = step_in(cell.column, point.x.raw());
    const std::uint32_t z = step_in(cell.row, point.z.raw());
    return {x, z, x, z};
  }
  void grow_box(GridEntry& entry, GridBox box);

  /// Calls `visit(const List&)` for the cells from `low` to `high` that have members.
  template <typename Visit>
  void each_list(Cell low, Cell high, const Visit& visit) const;
  Cell cell_at(Word x, Word z) const;
  std::size_t number_of(Cell cell) const {
    return (cell.row - first_.row) * (last_.column - first_.column + 1U) + cell.column -
           first_.column;
  }
  std::vector<Member>& members_of(Cell cell) {
    return lists_[list_of_cell_[number_of(cell)] - 1].members;
  }

  Area ground_;
  Cell first_, last_;
  /// One more than the index of each cell's list, or zero. Only cells with members have a list, so
  /// that a small kind in a large level takes little memory.
  std::vector<std::uint32_t> list_of_cell_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> spare_lists_;
};

}  // namespace statecast
