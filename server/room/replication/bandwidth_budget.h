// One client's bytes, and what gives way when they run short. State entries and events never do.
#pragma once

#include <unordered_map>

#include "model/game.h"
#include "room/replication/frame_draft.h"
#include "statecast/function_ref.h"

namespace statecast {

/// Drops the movements and values that a later one in the draft makes obsolete.
void keep_newest(FrameDraft& draft, FunctionRef<bool(const wire::Value&)> is_trigger);

class BandwidthBudget {
 public:
  /// What it has on `now`: at most a quarter of a second's worth, and below zero after
  /// overspending.
  Word bytes_left(Tick now, const Settings& settings) const;
  void spend(Word bytes, Tick now, const Settings& settings);

  /// Takes movements out of a draft until it fits in `bytes`, and returns them. Those of the near
  /// and the long untold stay, as does one that goes with a state, a track, an Enter or a Leave.
  std::vector<wire::Movement> defer_movements(FrameDraft& draft, Word bytes, const Vec3& centre,
                                              EntityId player, Tick now);
  bool has_deferred() const { return !waiting_since_.empty(); }

 private:
  Word bytes_ = max_word;
  Tick since_;
  std::unordered_map<std::uint32_t, Tick> waiting_since_;  ///< By entity.
};

}  // namespace statecast
