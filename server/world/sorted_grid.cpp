#include "world/sorted_grid.h"

#include <numeric>

namespace statecast {

void SortedGrid::sort(std::span<const Located> entities, int cell_bits) {
  cell_bits_ = cell_bits;
  for (side_ = widest_search; side_ * side_ < std::ssize(entities);) side_ *= 2;
  const auto cell_of = [&](const Located& entity) {
    return column_of(entity.position.z.raw()) * side_ + column_of(entity.position.x.raw());
  };
  // A counting sort. Each entry is first the end of its cell, and counts down to the start.
  starts_.assign(side_ * side_ + 1, 0);
  for (const Located& entity : entities) ++starts_[cell_of(entity)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(entities.size());
  for (const Located& entity : entities) sorted_[--starts_[cell_of(entity)]] = entity;
}

}  // namespace statecast
