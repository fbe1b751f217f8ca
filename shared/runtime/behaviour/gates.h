// A transition's gate: the timers and rules, besides its event and condition, that can hold it
// back. The interpreter, the scheduler and explanations all use this code, so they cannot disagree.
#pragma once

#include "runtime/entity_ref.h"

namespace statecast {

/// Evaluates a varying time. Only a cooldown may be shorter than a tick.
Ticks read_time(const EntityView& self, const VaryingTime& time);
/// One of the times of an active state's transition, whether it is fixed or varies.
Ticks time_of(const EntityView& self, const Transition& transition, VaryingTime::Timer timer);

struct Gate {
  enum class Cause : std::uint8_t {
    Open,
    TargetActive,
    Spent,
    After,
    HeldFor,
    Cooldown,
    MinTime,
    Interval,
  };

  Tick opens;                 ///< The first tick on which it lets the transition through.
  Cause cause = Cause::Open;  ///< Of several causes, the one that lasts longest.
};

/// When, from `tick` on, the transition of an active state is next allowed if nothing is written.
Gate gate_of(const EntityView& self, const Transition& transition, Tick tick);

/// `gate_of(...).opens`, which is quicker for the commonest gates.
inline Tick opening_tick(const EntityView& self, const Transition& transition, Tick tick) {
  if (transition.gating == Transition::Gating::Other) return gate_of(self, transition, tick).opens;
  const Tick entered = self.states().entered(self.behaviour()[transition.source]);
  return std::max(tick, entered + transition.after);
}

/// For laying out a behaviour.
Transition::Gating gating_of(const Behaviour& behaviour, const Transition& transition);

/// The earlier transition that keeps `transition` from leaving its target on `tick`, or null.
const Transition* holding_transition(const EntityView& self, const Transition& transition,
                                     Tick tick);

/// The first tick from `tick` on when the transition's condition is looked at.
Tick next_check(const EntityView& self, const Transition& transition, Tick tick);

bool is_listening(const EntityView& self, const Transition& transition, const Event& event);

}  // namespace statecast
