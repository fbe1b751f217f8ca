// Dead reckoning: decides when clients' extrapolation of an entity needs a new movement record.
#pragma once

#include "runtime/entity_view.h"
#include "wire/frame_generated.h"

namespace statecast {

/// Nothing here reaches the simulation, so it may use floats, as clients do.
class DeadReckoning {
 public:
  DeadReckoning() = default;
  explicit DeadReckoning(const EntityView& self) { resend(self); }

  /// The record that clients extrapolate from.
  const wire::Movement& movement() const { return sent_; }
  /// The extrapolation is within tolerance until this tick, unless the entity's segment changes.
  Tick next_check() const { return next_check_; }

  /// Returns whether `movement` is new and must be sent.
  bool update(const EntityView& self, bool teleported);

 private:
  void resend(const EntityView& self, bool teleported = false);
  /// How long the extrapolation is sure to stay within tolerance; negative if it is outside now.
  double ticks_left(const EntityView& self) const;

  wire::Movement sent_;
  Tick next_check_;
};

}  // namespace statecast
