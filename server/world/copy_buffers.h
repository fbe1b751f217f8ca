// Memory for a copy of a population. Page faults cost more than the copying, so another thread may
// take them in advance.
#pragma once

#include <vector>

#include "world/entity.h"
#include "world/layer_store.h"

namespace statecast {

struct CopyBuffers {
  std::vector<Entity> slots;
  std::vector<std::vector<Word>> records;        ///< By kind.
  std::vector<std::vector<StoredLayer>> layers;  ///< By kind.
  std::vector<LayerState> fades;

  /// Writes to all the memory that is reserved.
  void prefault() {
    const auto fill = [](auto& items) { items.resize(items.capacity()); };
    fill(slots);
    for (auto& items : records) fill(items);
    for (auto& items : layers) fill(items);
    fill(fades);
  }
};

}  // namespace statecast
