// Writes a list of things as FlatBuffers tables.
#pragma once

#include <iterator>
#include <vector>

namespace statecast {

template <typename Items, typename Write>
auto tables_of(const Items& items, const Write& write) {
  std::vector<decltype(write(*std::begin(items)))> offsets;
  offsets.reserve(std::size(items));
  for (const auto& item : items) offsets.push_back(write(item));
  return offsets;
}

}  // namespace statecast
