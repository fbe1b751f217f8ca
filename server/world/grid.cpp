#include "world/grid.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/prefetch.h"

namespace statecast {
namespace {

/// A cell with this many members is crowded.
constexpr std::size_t crowded = 96;
/// Sorting a crowded cell costs about as much as scanning it this many times.
constexpr std::uint32_t searches_per_sort = 12;

}  // namespace

Grid::Grid(const Area& ground)
    : ground_(ground),
      first_(cell_at(ground.min_x, ground.min_z)),
      last_(cell_at(ground.max_x, ground.max_z)) {}

GridEntry Grid::insert(EntityIndex index, const Vec3& position) {
  list_of_cell_.resize(number_of(last_) + 1);
  const Cell cell = cell_at(position.x, position.z);
  if (std::uint32_t& list = list_of_cell_[number_of(cell)]; list == 0) {
    if (spare_lists_.empty()) {
      lists_.emplace_back();
      spare_lists_.push_back(static_cast<std::uint32_t>(lists_.size()));
    }
    list = spare_lists_.back();
    spare_lists_.pop_back();
    lists_[list - 1].cell = cell;
  }
  std::vector<Member>& members = members_of(cell);
  const GridEntry entry{cell, box_in(cell, {position.x, position.z, position.x, position.z}),
                        static_cast<std::uint32_t>(members.size())};
  // Growth by doubling would leave a third of a large world's capacity unused.
  if (members.size() == members.capacity()) members.reserve(members.size() * 5 / 4 + 3);
  members.push_back({index, entry.box});
  return entry;
}

void Grid::extend(GridEntry& entry, const Vec3& from, const Vec3& to) {
  const Area walk{std::min(from.x, to.x), std::min(from.z, to.z), std::max(from.x, to.x),
                  std::max(from.z, to.z)};
  const GridEntry::Box box = entry.box.joined(box_in(entry.cell, walk));
  if (std::exchange(entry.box, box) != box) members_of(entry.cell)[entry.place].box = box;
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

bool Grid::near(const Vec3& centre, Fixed radius, const Positions& positions,
                std::vector<EntityIndex>& found, std::size_t most) const {
  const Fixed reach = radius + slack;
  const Cell low = cell_at(centre.x - reach, centre.z - reach);
  const Cell high = cell_at(centre.x + reach, centre.z + reach);
  std::size_t members = 0;
  each_list(low, high, [&](const List& list) {
    members += list.members.size();
    if (list.members.size() < crowded) prefetch<Member>(list.members);
  });
  if (members > most) return false;
  each_list(low, high, [&](const List& list) {
    if (const DenseCell* dense = radius < slack ? sorted(list, positions) : nullptr)
      return dense->near(centre, radius, found);
    search(list, centre, radius, found);
  });
  return true;
}

const DenseCell* Grid::sorted(const List& list, const Positions& positions) const {
  if (list.members.size() < crowded) return nullptr;
  if (list.cache == 0) {
    dense_caches_.emplace_back();
    list.cache = static_cast<std::uint32_t>(dense_caches_.size());
  }
  DenseCache& cache = dense_caches_[list.cache - 1];
  if (std::exchange(cache.version, positions.version) != positions.version) cache.searches = 0;
  if (++cache.searches < searches_per_sort) return nullptr;
  if (cache.searches == searches_per_sort) {
    sort_buffer_.clear();
    for (const Member& member : list.members)
      sort_buffer_.push_back({member.index, positions.of(member.index)});
    cache.dense.sort(range_of(list.cell), sort_buffer_);
  }
  return &cache.dense;
}

void Grid::search(const List& list, const Vec3& centre, Fixed radius,
                  std::vector<EntityIndex>& found) {
  // In box steps. Rounding moves the centre, and each side of a box, by less than one step.
  constexpr Fixed far = Fixed::from_int(1'000'000);
  const auto steps = [&](Fixed metres) { return std::clamp(metres, -far, far).raw() / box_step; };
  const Area range = range_of(list.cell);
  const Word x = steps(centre.x - range.min_x);
  const Word z = steps(centre.z - range.min_z);
  const Word reach = radius < far ? steps(radius) + 4 : 2 * steps(far);

  std::size_t count = found.size();
  found.resize(count + list.members.size());
  for (const auto& [index, box] : list.members) {
    const Word across = x - std::min<Word>(std::max<Word>(x, box.min_x), box.max_x);
    const Word along = z - std::min<Word>(std::max<Word>(z, box.min_z), box.max_z);
    // Branchless, since a branch here would be mispredicted half of the time.
    found[count] = index;
    count += across * across + along * along <= reach * reach ? 1 : 0;
  }
  found.resize(count);
}

GridEntry::Box Grid::box_in(Cell cell, const Area& area) {
  const Area range = range_of(cell);
  const auto steps = [](Fixed metres, Fixed start) {
    constexpr Word last = UINT8_MAX * box_step;
    const Word along = std::clamp(metres.raw(), start.raw(), start.raw() + last) - start.raw();
    return static_cast<std::uint8_t>(static_cast<std::uint32_t>(along) / box_step);
  };
  return {steps(area.min_x, range.min_x), steps(area.min_z, range.min_z),
          steps(area.max_x, range.min_x), steps(area.max_z, range.min_z)};
}

Grid::Cell Grid::cell_at(Fixed x, Fixed z) const {
  const auto along = [](Fixed metres) {
    return static_cast<std::uint16_t>((metres.raw() + edge) / cell_size);
  };
  const Vec3 point = ground_.clamp({x, {}, z});
  return {along(point.x), along(point.z)};
}

void DenseCell::sort(const Area& range, std::span<const Member> members) {
  range_ = range;
  const auto square_of = [&](const Member& member) {
    return row_of(member.position.z) * side + column_of(member.position.x);
  };
  // A counting sort. Each entry is first the end of its square, and counts down to the start.
  starts_.assign(side * side + 1, 0);
  for (const Member& member : members) ++starts_[square_of(member)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(members.size());
  for (const Member& member : members) sorted_[--starts_[square_of(member)]] = member.index;
}

void DenseCell::near(const Vec3& centre, Fixed radius, std::vector<EntityIndex>& found) const {
  const Word first = column_of(centre.x - radius);
  const Word last = column_of(centre.x + radius);
  for (Word row = row_of(centre.z - radius), end = row_of(centre.z + radius); row <= end; ++row) {
    found.insert(found.end(), sorted_.begin() + starts_[row * side + first],
                 sorted_.begin() + starts_[row * side + last + 1]);
  }
}

}  // namespace statecast
