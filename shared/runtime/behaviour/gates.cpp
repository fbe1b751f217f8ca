#include "runtime/behaviour/gates.h"

#include "runtime/behaviour/domain.h"

namespace statecast {
namespace {

/// The first tick from `tick` on that is a whole number of periods from `origin`.
Tick next_multiple(Tick tick, Ticks origin, Ticks period) {
  return tick + wrap(origin - tick.number, period);
}

bool is_target_active(const EntityView& self, const Transition& transition) {
  const auto is_active = [&](StateId id) { return self.states().is_active(id); };
  if (transition.unless_active.empty()) return false;
  return transition.weights.empty() ? std::ranges::all_of(transition.unless_active, is_active)
                                    : std::ranges::any_of(transition.unless_active, is_active);
}

/// The tick on which every state that the transition would leave has had its minimum time.
Tick unlock_tick(const EntityView& self, const Transition& transition) {
  const StateId domain = domain_of(self, transition);
  Tick unlock;
  if (domain == StateId::None) return unlock;
  self.states().each_below_in_reverse(self.behaviour()[domain], [&](const State& state) {
    unlock = std::max(unlock, self.states().entered(state) + state.min_time);
  });
  return unlock;
}

}  // namespace

const Transition* holding_transition(const EntityView& self, const Transition& transition,
                                     Tick tick) {
  if (!transition.may_yield) return nullptr;
  const Behaviour& behaviour = self.behaviour();
  const auto would_abandon = [&](StateId held) {
    const auto returns = [&](StateId target) { return behaviour.is_within(target, held); };
    return self.states().is_active(held) && std::ranges::none_of(transition.targets, returns) &&
           behaviour.is_below(held, domain_of(self, transition));
  };
  for (const Transition& other : behaviour[transition.source].transitions) {
    if (transition.yields_to(other) && is_target_active(self, other) &&
        std::ranges::any_of(other.unless_active, would_abandon) &&
        other.when->evaluate(self, tick) != 0) {
      return &other;
    }
  }
  return nullptr;
}

Ticks read_time(const EntityView& self, const VaryingTime& time) {
  const Ticks least = time.timer == VaryingTime::Timer::Cooldown ? 0 : 1;
  return std::clamp<Ticks>(self.game().settings.ticks(self.number(time.seconds)), least,
                           UINT32_MAX);
}

Ticks time_of(const EntityView& self, const Transition& transition, VaryingTime::Timer timer) {
  for (const VaryingTime& time : transition.varying_times) {
    if (time.timer != timer) continue;
    if (!time.is_kept()) return read_time(self, time);
    const Word kept = self.states().frame(self.behaviour()[transition.source])[time.word];
    return std::clamp<Ticks>(kept, 1, UINT32_MAX);
  }
  return std::array{transition.after, transition.every, transition.held_for,
                    transition.cooldown}[index_of(timer)];
}

Tick next_check(const EntityView& self, const Transition& transition, Tick tick) {
  // Starting from the entity's index spreads a crowd's checks evenly over the period.
  return next_multiple(tick, self.id().index(), transition.check_every);
}

Transition::Gating gating_of(const Behaviour& behaviour, const Transition& transition) {
  const Ticks other_timers =
      transition.held_for + transition.every + transition.check_every + transition.cooldown;
  if (other_timers > 0 || !transition.varying_times.empty() || !transition.unless_active.empty() ||
      transition.spent_word || transition.may_yield || transition.once_per_tick ||
      (behaviour.has_min_times && !transition.forced))
    return Transition::Gating::Other;
  return transition.after > 0 ? Transition::Gating::FixedDelay : Transition::Gating::None;
}

Gate gate_of(const EntityView& self, const Transition& transition, Tick tick) {
  using Cause = Gate::Cause;
  if (is_target_active(self, transition)) return {Tick::never(), Cause::TargetActive};

  const State& source = self.behaviour()[transition.source];
  const Tick entered = self.states().entered(source);
  const std::span<const Word> frame = self.states().frame(source);
  if (transition.spent_word && frame[*transition.spent_word] != 0) {
    return {Tick::never(), Cause::Spent};
  }

  Gate gate{tick};
  const auto hold_until = [&](Tick opens, Cause cause) {
    if (opens > gate.opens) gate = {opens, cause};
  };
  const Ticks after = transition.varying_times.empty()
                          ? transition.after
                          : time_of(self, transition, VaryingTime::Timer::After);
  hold_until(entered + after, Cause::After);
  if (transition.held_for > 0) {
    const Word held = frame[transition.held_word];
    if (held == 0) return {Tick::never(), Cause::HeldFor};
    hold_until(Tick::from_word(held), Cause::HeldFor);
  }
  if (transition.cooldown > 0) {
    hold_until(Tick::from_word(self.word(transition.cooldown_slot)), Cause::Cooldown);
  }
  if (self.behaviour().has_min_times && !transition.forced) {
    hold_until(unlock_tick(self, transition), Cause::MinTime);
  }
  if (transition.every > 0) {
    const Ticks every = time_of(self, transition, VaryingTime::Timer::Every);
    const Tick first = entered + (after > 0 ? after : every);
    hold_until(next_multiple(std::max(gate.opens, first), first.number, every), Cause::Interval);
  }
  if (transition.check_every > 0)
    hold_until(next_check(self, transition, gate.opens), Cause::Interval);
  return gate;
}

bool is_listening(const EntityView& self, const Transition& transition, const Event& event) {
  return std::ranges::any_of(transition.events, [&](EventId listened_for) {
    return self.game().events.matches(listened_for, event.id);
  });
}

}  // namespace statecast
