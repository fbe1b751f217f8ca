// Limits one client's bandwidth. Movements and values give way; nothing else does.
#pragma once

#include <unordered_map>

#include "model/game.h"
#include "room/replication/frame_draft.h"
#include "statecast/function_ref.h"

namespace statecast {

/// Drops the movements and values that a later record in the draft makes obsolete. The values of
/// patterns stay.
void keep_newest(FrameDraft& draft, FunctionRef<bool(const wire::Value&)> is_trigger);

class BandwidthBudget {
 public:
  /// A token bucket: at most a quarter of a second's bytes, and negative after overspending.
  Word bytes_left(Tick now, const Settings& settings) const;
  void spend(Word bytes, Tick now, const Settings& settings);

  /// Removes and returns movements until the draft fits in `bytes`. Priority is the time waited,
  /// divided by distance. A movement that goes with other records, or with a teleport, stays.
  std::vector<wire::Movement> defer_movements(FrameDraft& draft, Word bytes, const Vec3& centre,
                                              EntityId player, Tick now);
  bool has_deferred() const { return !waiting_since_.empty(); }

 private:
  Word bytes_ = max_word;
  Tick since_;
  std::unordered_map<std::uint32_t, Tick> waiting_since_;  ///< By entity.
};

}  // namespace statecast
