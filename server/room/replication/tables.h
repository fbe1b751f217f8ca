// For writing FlatBuffers tables from our own things.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <vector>

#include "statecast/fixed.h"

namespace statecast {

inline float to_float(Fixed value) { return static_cast<float>(value.to_double()); }

template <typename Items, typename Write>
auto tables_of(const Items& items, const Write& write) {
  std::vector<decltype(write(*std::begin(items)))> offsets;
  offsets.reserve(std::size(items));
  for (const auto& item : items) offsets.push_back(write(item));
  return offsets;
}

}  // namespace statecast
