#include "runtime/behaviour/microstep.h"

#include "runtime/behaviour/gates.h"
#include "runtime/world_interface.h"

namespace statecast {
namespace {

bool contains(const std::vector<StateId>& states, StateId id) {
  return std::ranges::find(states, id) != states.end();
}

void record_history(EntityRef& self, const State& history) {
  Slot count = 0;
  self.states().each([&](StateId id, const State& state) {
    const bool deep = history.type == State::Type::DeepHistory;
    const bool is_remembered =
        deep ? state.is_leaf() && self.behaviour().is_below(id, history.parent)
             : state.parent == history.parent;
    // Only a damaged record can have more such states than the history has words.
    if (is_remembered && count < history.history_words)
      self.keep(history.history_slot + count++, state.path.key);
  });
  while (count < history.history_words) self.keep(history.history_slot + count++, 0);
}

/// Rounded away from zero, so that a value never arrives late.
Slope slope_of(const EntityView& self, const CompiledExpression& per_second) {
  Rational exact;
  per_second.with_hoisted(self, self.now(), [&] {
    exact = per_second.evaluate_exactly(per_second.result.parts.front(), self, self.now());
  });
  const Rational per_tick =
      std::min(abs(exact) / Rational{self.game().settings.tick_rate}, Rational{INT32_MAX});
  return Slope::from_parts(exact.sign() * (per_tick * Rational{Slope::parts_per_step}).ceil());
}

void start_rate(EntityRef& self, const State& state, const Rate& rate, Slope slope) {
  // The sum has 32 bits on the wire.
  constexpr Wide steepest = Slope{INT32_MAX}.parts();
  const Wide present = self.ramp(rate.variable->slot).rate.parts();
  const Slope added =
      Slope::from_parts(std::clamp(present + slope.parts(), -steepest, steepest) - present);
  self.states().frame(state)[rate.word] = added.word();
  self.add_rate(*rate.variable, added);
}

void start_rates(EntityRef& self, const State& state) {
  for (const Rate& rate : state.rates)
    start_rate(self, state, rate, slope_of(self, rate.per_second));
}

void exit_state(EntityRef& self, const State& state) {
  if (self.states().is_running(state)) end_activity(self, state, Status::Failed);
  state.exit(self);
  for (const Rate& rate : state.rates) {
    self.add_rate(*rate.variable, -Slope::from_word(self.states().frame(state)[rate.word]));
  }
  self.states().deactivate(state);
}

void record_histories_below(EntityRef& self, StateId domain) {
  if (!self.behaviour().has_histories) return;
  self.states().each_below_in_reverse(self.behaviour()[domain], [&](const State& state) {
    for (const StateId history : state.histories) record_history(self, self.behaviour()[history]);
  });
}

void exit_states_below(EntityRef& self, StateId domain) {
  self.states().each_below_in_reverse(self.behaviour()[domain],
                                      [&](const State& state) { exit_state(self, state); });
}

/// Starts the clocks that count from a transition being taken.
void note_taken(EntityRef& self, const Transition& transition) {
  if (transition.when) self.consume_triggers(transition.when->triggers);
  if (transition.gating != Transition::Gating::Other) return;
  const auto frame = self.states().frame(self.behaviour()[transition.source]);
  if (transition.held_for > 0) frame[transition.held_word] = 0;
  if (transition.spent_word) frame[*transition.spent_word] = 1;
  if (transition.cooldown > 0) {
    const Ticks cooldown = time_of(self, transition, VaryingTime::Timer::Cooldown);
    self.keep(transition.cooldown_slot, (self.now() + cooldown).number);
  }
}

std::span<const StateId> targets_of(EntityRef& self, const Transition& transition) {
  const std::span<const StateId> targets = transition.targets;
  if (transition.weights.empty()) return targets;
  const auto weight = [&](std::size_t i) { return self.number(transition.weights[i]); };
  return targets.subspan(self.random().weighted(targets.size(), weight), 1);
}

/// Raises the "done" events that entering a final state causes.
void announce_completion(EntityRef& self, const State& final_state) {
  const Behaviour& behaviour = self.behaviour();
  StateId id = final_state.parent;
  do {  // The parent is complete; each parallel state above it may be.
    if (const auto event = behaviour[id].done_event) self.raise({*event, self.id()});
    id = behaviour[id].parent;
  } while (id != StateId::None && behaviour[id].type == State::Type::Parallel &&
           self.states().is_complete(id));
}

}  // namespace

void correct_rates(EntityRef& self) {
  self.states().each([&](StateId, const State& state) {
    for (const Rate& rate : state.rates) {
      const CompiledExpression& value = rate.per_second;
      if (std::ranges::count(value.steps, Op::Random, &ExpressionStep::op) > 0) continue;
      const Slope stored = Slope::from_word(self.states().frame(state)[rate.word]);
      const Slope rounded{(self.number(value) / self.game().settings.tick_rate).raw()};
      const Slope exact = slope_of(self, value);
      if (stored != rounded || stored == exact) continue;
      self.add_rate(*rate.variable, -stored);
      start_rate(self, state, rate, exact);
    }
  });
}

void end_activity(EntityRef& self, const State& state, Status status) {
  self.states().finish_activity(state, status);
  self.note_written(reads_states);
  state.activity->exit(self, self.states().memory(state));
  std::ranges::fill(self.states().memory(state), 0);
}

void Microstep::start(EntityRef& self) {
  entry_builder(self).add_with_descendants(StateId::Root);
  enter_states(self);
}

void Microstep::stop(EntityRef& self) {
  record_histories_below(self, StateId::Root);
  exit_states_below(self, StateId::Root);
  exit_state(self, self.behaviour()[StateId::Root]);
}

void Microstep::repair_after_reload(EntityRef& self, const std::vector<bool>& changed) {
  const auto is_active = [&](StateId id) { return self.states().is_active(id); };
  self.states().each([&](StateId id, const State& state) {
    // A state that is active as of this tick is a new ancestor of one that was moved.
    if (changed[index_of(id)] || self.states().entered(state) == self.now()) {
      start_rates(self, state);
      if (state.activity) state.activity->enter(self, self.states().memory(state));
    }
    if (state.type == State::Type::Parallel) {
      for (const StateId region : state.children) {
        if (!is_active(region)) entry_builder(self).add_with_descendants(region);
      }
    } else if (!state.is_leaf() && std::ranges::none_of(state.children, is_active)) {
      entry_builder(self).add_targets(state.initial, id);
    }
  });
  enter_states(self);
}

void Microstep::take(EntityRef& self, std::span<const SelectedTransition> selected) {
  domains_.clear();
  for (const SelectedTransition& chosen : selected) {
    note_taken(self, *chosen.transition);
    if (chosen.domain != StateId::None) domains_.push_back(chosen.domain);
  }
  std::ranges::sort(domains_);
  for (const StateId domain : domains_) record_histories_below(self, domain);
  for (std::size_t i = domains_.size(); i-- > 0;) exit_states_below(self, domains_[i]);
  for (const SelectedTransition& chosen : selected) chosen.transition->run(self);
  for (const SelectedTransition& chosen : selected) {
    if (chosen.domain != StateId::None)
      entry_builder(self).add_targets(targets_of(self, *chosen.transition), chosen.domain);
  }
  enter_states(self);
}

void Microstep::take(EntityRef& self, const SelectedTransition& chosen) {
  const Transition& transition = *chosen.transition;
  if (!transition.plan) return take(self, std::span{&chosen, 1});
  note_taken(self, transition);
  record_histories_below(self, chosen.domain);
  exit_states_below(self, chosen.domain);
  transition.run(self);
  for (const StateId id : transition.plan->entry.states) {
    if (self.behaviour().is_below(id, chosen.domain)) enter_state(self, id, transition.plan->entry);
  }
}

void Microstep::enter_states(EntityRef& self) {
  std::ranges::sort(entering_.states);
  for (const StateId id : entering_.states) enter_state(self, id, entering_);
  entering_.states.clear();
  entering_.by_default.clear();
}

void Microstep::enter_state(EntityRef& self, StateId id, const EntrySet& set) {
  // A state may be named twice, as a target and as the default of another.
  if (self.states().is_active(id)) return;
  const State& state = self.behaviour()[id];
  self.states().activate(id, self.now());
  self.note_written(reads_states);
  self.world().entered(self, id);
  state.enter(self);
  start_rates(self, state);
  if (!state.initial_run.list.empty() && contains(set.by_default, id)) state.initial_run(self);
  for (const StateId history : state.histories) {
    if (contains(set.by_default, history)) self.behaviour()[history].initial_run(self);
  }
  if (state.activity) state.activity->enter(self, self.states().memory(state));
  if ((state.activity || !state.update.list.empty()) && !contains(started_, id)) {
    started_.push_back(id);
  }
  if (state.type == State::Type::Final) announce_completion(self, state);
}

}  // namespace statecast
