// A sort with a fifth of the code of `std::sort`, which the web's client would have to download.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace statecast {

template <typename Item, typename Key = std::identity>
void heap_sort(std::vector<Item>& items, Key key = {}) {
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
}

}  // namespace statecast
