// Gives out the handles that stand for entities in short forms. All of a room's clients share them.
#pragma once

#include <utility>
#include <vector>

#include "wire/short_forms.h"

namespace statecast {

class HandlePool {
 public:
  /// Reuses a handle only if it was released before `idle_since`. Returns 0 if none is left.
  wire::Handle acquire(Tick idle_since) {
    if (oldest_ != 0 && slots_[oldest_].released < idle_since)
      return std::exchange(oldest_, slots_[oldest_].next);
    if (slots_.size() > UINT16_MAX) return 0;
    slots_.emplace_back();
    return static_cast<wire::Handle>(slots_.size() - 1);
  }

  void release(wire::Handle handle, Tick now) {
    if (handle == 0) return;
    slots_[handle] = {.released = now};
    (oldest_ == 0 ? oldest_ : slots_[newest_].next) = handle;
    newest_ = handle;
  }

 private:
  struct Slot {
    Tick released;
    wire::Handle next = 0;
  };

  std::vector<Slot> slots_{Slot{}};  ///< By handle.
  // The released handles form a queue.
  wire::Handle oldest_ = 0;
  wire::Handle newest_ = 0;
};

}  // namespace statecast
