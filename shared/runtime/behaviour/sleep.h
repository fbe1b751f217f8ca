// Decides how long an entity may sleep, and which writes must wake it.
#pragma once

#include "runtime/entity_ref.h"

namespace statecast {

/// An entity need not run until `wake`, unless an event arrives or something in `watch` is written.
struct Sleep {
  Tick wake = Tick::never();
  Reads watch = 0;

  void no_later_than(Tick tick) { wake = std::min(wake, tick); }

  /// Wakes when a value may differ from what it is on `from`.
  void watch_for_change(const EntityView& self, const CompiledExpression& value, Tick from) {
    watch |= value.reads;
    no_later_than(value.next_change(self, from, wake));
  }

  /// Wakes for something that happens on the first tick from `gate` on when `condition` holds.
  /// `next` is the tick after this one.
  void await(const EntityView& self, const CompiledExpression* condition, Tick next, Tick gate);
};

/// Call it at the end of a tick. `self` must have seen every write from the logic phase on. `late`
/// has the writes that came after that phase.
void plan_behaviour_sleep(const EntityRef& self, Reads late, Sleep& sleep);

}  // namespace statecast
