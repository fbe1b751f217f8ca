// Dead reckoning: when clients must be sent again where an entity is.
#pragma once

#include "runtime/entity_view.h"
#include "wire/frame_generated.h"

namespace statecast {

/// What clients believe of one entity's movement. Nothing here reaches the simulation, so it may
/// use floats, as they do.
class DeadReckoning {
 public:
  DeadReckoning() = default;
  DeadReckoning(const Actor& actor, Tick now, const Settings& settings) {
    resend(actor, now, settings);
  }

  /// What a client needs in order to believe the same.
  const wire::Movement& movement() const { return sent_; }
  /// The belief is within tolerance until this tick, unless the entity's segment changes.
  Tick next_check() const { return next_check_; }

  /// Returns whether `movement` is new and must be sent.
  bool update(const Actor& actor, Tick now, const Settings& settings, bool teleported);

 private:
  void resend(const Actor& actor, Tick now, const Settings& settings, bool teleported = false);
  /// The ticks for which the belief is sure to stay within tolerance; below zero if it is not now.
  double ticks_left(const Segment& segment, Tick now, const Settings& settings) const;

  wire::Movement sent_;
  Tick next_check_;
};

}  // namespace statecast
