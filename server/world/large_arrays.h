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

/// Uses the memory of `buffer`, if it has enough.
template <typename Item>
std::vector<Item> copy_large(const std::vector<Item>& items, std::vector<Item> buffer = {}) {
  buffer.clear();
  if (buffer.capacity() < items.size()) reserve_large(buffer, items.size());
  buffer.assign(items.begin(), items.end());
  return buffer;
}

/// A capacity that spares an array from being moved as soon as its world grows a little.
constexpr std::size_t with_headroom(std::size_t count) { return count + count / 16; }

}  // namespace statecast
