// Compact storage for animator layers. Most layers have one track, which needs under half the size
// of a LayerState. A cross-fade keeps its tracks until the layer next changes state or speed.
#pragma once

#include <vector>

#include "animation/layer_state.h"
#include "world/large_arrays.h"

namespace statecast {

/// A layer with at most one track, or else the index of its whole state in a `FadeStore`.
struct StoredLayer {
  Track track;
  Tick since;
  Tick entered;
  Fixed32 fade;
  std::uint8_t count = 0;
  Interruption interruption : 7 = Interruption::None;
  bool ordered : 1 = false;
  std::uint16_t rank = LayerState::unranked;
  Word progress_or_index = 0;

  bool is_in_fade_store() const { return count > 1; }
};

class FadeStore {
 public:
  /// Of a layer that `is_in_fade_store`.
  const LayerState& operator[](const StoredLayer& stored) const {
    return fading_[stored.progress_or_index];
  }

  /// Field by field: copying a struct that was just assembled causes a store-forwarding stall.
  void load(const StoredLayer& stored, LayerState& state) const {
    if (stored.is_in_fade_store()) {
      state = (*this)[stored];
      return;
    }
    state.storage.fill({});
    state.storage[0] = stored.track;
    state.since = stored.since;
    state.entered = stored.entered;
    state.fade = stored.fade;
    state.count = stored.count;
    state.interruption = stored.interruption;
    state.ordered = stored.ordered;
    state.rank = stored.rank;
    state.progress = {stored.progress_or_index, 0};
  }

  void store(StoredLayer& stored, const LayerState& state) {
    if (stored.is_in_fade_store()) spare_.push_back(stored.progress_or_index);
    stored =
        StoredLayer{state.current(),    state.since,   state.entered, state.fade,       state.count,
                    state.interruption, state.ordered, state.rank,    state.progress[0]};
    if (!stored.is_in_fade_store()) return;

    if (spare_.empty()) {
      spare_.push_back(std::ssize(fading_));
      fading_.emplace_back();
    }
    stored.progress_or_index = spare_.back();
    spare_.pop_back();
    fading_[stored.progress_or_index] = state;
  }

  std::size_t size() const { return fading_.size(); }
  FadeStore copy(std::vector<LayerState> buffer) const {
    FadeStore other;
    other.fading_ = copy_large(fading_, std::move(buffer));
    other.spare_ = copy_large(spare_);
    return other;
  }

 private:
  std::vector<LayerState> fading_;
  std::vector<Word> spare_;
};

}  // namespace statecast
