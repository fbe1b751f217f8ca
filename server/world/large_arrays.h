// Allocates the arrays that grow with a world's population, on huge pages where they are large.
#pragma once

#include <vector>

#include "system/pages.h"

namespace statecast {

template <typename Item>
void reserve_large(std::vector<Item>& items, std::size_t count) {
  items.reserve(count);
  prefer_huge_pages(items.data(), items.capacity() * sizeof(Item));
}

/// With small pages, the page faults would cost several times as much as the copying.
template <typename Item>
std::vector<Item> copy_large(const std::vector<Item>& items) {
  std::vector<Item> copy;
  reserve_large(copy, items.size());
  copy.assign(items.begin(), items.end());
  return copy;
}

}  // namespace statecast
