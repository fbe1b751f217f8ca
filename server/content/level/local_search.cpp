#include "content/level/local_search.h"

#include <algorithm>

namespace statecast::level {

std::span<const Vec3> LocalSearch::find(const Mover& mover, const Vec3& from, const Vec3& to,
                                        Fixed range) {
  constexpr Word directions = 8;
  constexpr int most_expansions = 256;
  const Fixed stride = range / 10;
  const Fixed cell = stride * 2 / 3;
  claimed_.reset();
  claimed_.set(*cell_at({}, cell));
  places_.assign(1, {from});
  open_.assign(1, {raw_square(flat(to - from)), 0});
  for (int expansions = 0; expansions < most_expansions && !open_.empty(); ++expansions) {
    std::ranges::pop_heap(open_, std::greater{});
    const auto [square, index] = open_.back();
    open_.pop_back();
    if (square <= raw_square(stride)) return corners_to(index, mover);
    for (Word direction = 0; direction < directions; ++direction) {
      Stance stance{places_[index].feet, true};
      mover.slide(stance, heading(full_turn * direction / directions) * stride, Ledges::Stop);
      const std::optional<std::size_t> reached = cell_at(stance.feet - from, cell);
      // A long stride can pass what a short one cannot.
      if (!reached || claimed_[*reached] || !stance.grounded || stance.is_wedged ||
          !mover.can_walk(places_[index].feet, stance.feet))
        continue;
      claimed_.set(*reached);
      open_.emplace_back(raw_square(flat(to - stance.feet)), places_.size());
      std::ranges::push_heap(open_, std::greater{});
      places_.push_back({stance.feet, index});
    }
  }
  return {};
}

std::optional<std::size_t> LocalSearch::cell_at(const Vec3& offset, Fixed cell) {
  const Word column = (offset.x / cell).round() + cells_across / 2;
  const Word row = (offset.z / cell).round() + cells_across / 2;
  if (std::min(column, row) < 0 || std::max(column, row) >= cells_across) return std::nullopt;
  return index_of(row * cells_across + column);
}

std::span<const Vec3> LocalSearch::corners_to(std::size_t last, const Mover& mover) {
  corners_.clear();
  for (std::size_t corner = last; corner != 0;) {
    const Vec3& end = corners_.emplace_back(places_[corner].feet);
    corner = places_[corner].parent;
    while (corner != 0 && mover.can_walk(places_[places_[corner].parent].feet, end))
      corner = places_[corner].parent;
  }
  std::ranges::reverse(corners_);
  return corners_;
}

}  // namespace statecast::level
