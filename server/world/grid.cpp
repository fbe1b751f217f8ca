#include "world/grid.h"

#include <utility>

#include "core/prefetch.h"

namespace statecast {
namespace {

constexpr std::size_t many_lists = 4096;

}  // namespace

Grid::Grid(const Area& ground)
    : ground_(ground),
      first_(cell_at(ground.min_x.raw(), ground.min_z.raw())),
      last_(cell_at(ground.max_x.raw(), ground.max_z.raw())) {}

GridEntry Grid::insert(EntityIndex index, const Vec3& position) {
  list_of_cell_.resize(number_of(last_) + 1);
  const Cell cell = cell_at(position.x.raw(), position.z.raw());
  if (std::uint32_t& list = list_of_cell_[number_of(cell)]; list == 0) {
    if (spare_lists_.empty()) {
      // Doubling would leave the old copies in the heap. Pages that are never written cost nothing.
      if (lists_.size() == many_lists) lists_.reserve(list_of_cell_.size());
      lists_.emplace_back();
      spare_lists_.push_back(static_cast<std::uint32_t>(lists_.size()));
    }
    list = spare_lists_.back();
    spare_lists_.pop_back();
    lists_[list - 1].cell = cell;
  }
  std::vector<Member>& members = members_of(cell);
  const GridEntry entry{cell, box_in(cell, position), static_cast<std::uint32_t>(members.size())};
  // Growth by doubling would leave a third of a large world's capacity unused.
  if (members.size() == members.capacity()) members.reserve(members.size() * 5 / 4 + 3);
  members.push_back({index, entry.box});
  return entry;
}

void Grid::grow_box(GridEntry& entry, GridBox box) {
  members_of(entry.cell)[entry.place].box = entry.box = entry.box.joined(box);
}

EntityIndex Grid::erase(const GridEntry& entry) {
  std::vector<Member>& members = members_of(entry.cell);
  const Member moved = members[entry.place] = members.back();
  members.pop_back();
  if (members.empty())
    spare_lists_.push_back(std::exchange(list_of_cell_[number_of(entry.cell)], 0));
  return moved.index;
}

template <typename Visit>
void Grid::each_list(Cell low, Cell high, const Visit& visit) const {
  if ((high.column - low.column + 1U) * (high.row - low.row + 1U) > lists_.size()) {
    for (const List& list : lists_) {
      if (list.cell.is_between(low, high)) visit(list);
    }
    return;
  }
  for (Cell cell = low; cell.row <= high.row; ++cell.row) {
    for (cell.column = low.column; cell.column <= high.column; ++cell.column) {
      if (const std::uint32_t list = list_of_cell_[number_of(cell)]) visit(lists_[list - 1]);
    }
  }
}

std::optional<std::size_t> Grid::near(const Vec3& centre, Fixed radius, std::size_t most,
                                      ScratchStack<EntityIndex>& found) const {
  const auto bounded = [](Fixed metres) { return std::clamp(metres.raw(), -2 * edge, 2 * edge); };
  const Word min_x = bounded(centre.x - radius);
  const Word min_z = bounded(centre.z - radius);
  const Word max_x = bounded(centre.x + radius);
  const Word max_z = bounded(centre.z + radius);
  const Cell low = cell_at(min_x - slack, min_z - slack);
  const Cell high = cell_at(max_x + slack, max_z + slack);

  std::size_t members = 0;
  each_list(low, high, [&](const List& list) {
    members += list.members.size();
    prefetch<Member>(list.members);
  });
  if (members > most) return std::nullopt;
  each_list(low, high, [&](const List& list) {
    const auto [column, row] = list.cell;
    const GridBox box{step_in(column, min_x), step_in(row, min_z), step_in(column, max_x),
                      step_in(row, max_z)};
    found.push_if(
        list.members, [](const Member& member) { return member.index; },
        [&](const Member& member, EntityIndex) { return member.box.overlaps(box); });
  });
  return members;
}

Grid::Cell Grid::cell_at(Word x, Word z) const {
  const auto along = [](Word raw, Fixed low, Fixed high) {
    const auto from_edge =
        static_cast<std::uint32_t>(std::clamp(raw, low.raw(), high.raw()) + edge);
    return static_cast<std::uint16_t>(from_edge / std::uint32_t{cell_size});
  };
  return {along(x, ground_.min_x, ground_.max_x), along(z, ground_.min_z, ground_.max_z)};
}

}  // namespace statecast
