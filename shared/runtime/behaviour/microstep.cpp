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

/// Starts the clocks that count from a transition being taken.
void note_taken(EntityRef& self, const Transition& transition) {
  const auto frame = self.states().frame(self.behaviour()[transition.source]);
  if (transition.when) self.consume_triggers(transition.when->triggers);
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
  add_with_descendants(self, StateId::Root);
  enter_states(self);
}

void Microstep::stop(EntityRef& self) {
  exit_states(self, std::array{SelectedTransition{.domain = StateId::Root}});
  exit_state(self, self.behaviour()[StateId::Root]);
}

void Microstep::repair_after_reload(EntityRef& self, const std::vector<bool>& changed) {
  const auto is_active = [&](StateId id) { return self.states().is_active(id); };
  self.states().each([&](StateId id, const State& state) {
    if (changed[index_of(id)]) {
      start_rates(self, state);
      if (state.activity) state.activity->enter(self, self.states().memory(state));
    }
    if (state.type == State::Type::Parallel) {
      for (const StateId region : state.children) {
        if (!is_active(region)) add_with_descendants(self, region);
      }
    } else if (!state.is_leaf() && std::ranges::none_of(state.children, is_active)) {
      plan_entry(self, state.initial, id);
    }
  });
  enter_states(self);
}

void Microstep::take(EntityRef& self, std::span<const SelectedTransition> selected) {
  for (const SelectedTransition& chosen : selected) note_taken(self, *chosen.transition);
  exit_states(self, selected);
  for (const SelectedTransition& chosen : selected) chosen.transition->run(self);
  for (const SelectedTransition& chosen : selected) {
    if (chosen.domain != StateId::None)
      plan_entry(self, targets_of(self, *chosen.transition), chosen.domain);
  }
  enter_states(self);
}

void Microstep::exit_states(EntityRef& self, std::span<const SelectedTransition> selected) {
  const Behaviour& behaviour = self.behaviour();
  leaving_.clear();
  self.states().each([&](StateId id, const State& state) {
    const bool leaves = std::ranges::any_of(selected, [&](const SelectedTransition& chosen) {
      return chosen.domain != StateId::None && behaviour.is_below(id, chosen.domain);
    });
    if (!leaves) return;
    leaving_.push_back(id);
    for (const StateId history : state.histories) record_history(self, behaviour[history]);
  });
  for (std::size_t i = leaving_.size(); i-- > 0;) exit_state(self, behaviour[leaving_[i]]);
}

void Microstep::plan_entry(const EntityView& self, std::span<const StateId> targets,
                           StateId domain) {
  for (const StateId target : targets) add_with_descendants(self, target);
  for (const StateId target : targets) {
    each_effective_target(self, target, [&](StateId id) { add_ancestors(self, id, domain); });
  }
  add_missing_regions(self, domain);
}

void Microstep::add_with_descendants(const EntityView& self, StateId id) {
  const State& state = self.behaviour()[id];
  if (state.is_history() && self.word(state.history_slot) != 0) {
    each_effective_target(self, id, [&](StateId target) { add_with_descendants(self, target); });
    return;
  }
  if (!state.is_history()) entering_.push_back(id);
  if (state.is_leaf()) return;
  if (state.type == State::Type::Parallel) return add_missing_regions(self, id);

  by_default_.push_back(id);
  if (state.is_history()) {
    for (const StateId target : state.initial) add_with_descendants(self, target);
  } else {
    plan_entry(self, state.initial, id);
  }
}

void Microstep::add_ancestors(const EntityView& self, StateId id, StateId below) {
  for (id = self.behaviour()[id].parent; id != below; id = self.behaviour()[id].parent) {
    if (contains(entering_, id)) continue;
    entering_.push_back(id);
    add_missing_regions(self, id);
  }
}

void Microstep::add_missing_regions(const EntityView& self, StateId parallel) {
  const Behaviour& behaviour = self.behaviour();
  if (behaviour[parallel].type != State::Type::Parallel) return;
  for (const StateId region : behaviour[parallel].children) {
    const auto is_within = [&](StateId id) { return behaviour.is_within(id, region); };
    if (std::ranges::none_of(entering_, is_within)) add_with_descendants(self, region);
  }
}

void Microstep::enter_states(EntityRef& self) {
  std::ranges::sort(entering_);
  for (const StateId id : entering_) {
    // A state may be named twice, as a target and as the default of another.
    if (!self.states().is_active(id)) enter_state(self, id);
  }
  entering_.clear();
  by_default_.clear();
}

void Microstep::enter_state(EntityRef& self, StateId id) {
  const State& state = self.behaviour()[id];
  self.states().activate(id, self.now());
  self.note_written(reads_states);
  self.world().entered(self, id);
  state.enter(self);
  start_rates(self, state);
  if (contains(by_default_, id)) state.initial_run(self);
  for (const StateId history : state.histories) {
    if (contains(by_default_, history)) self.behaviour()[history].initial_run(self);
  }
  if (state.activity) state.activity->enter(self, self.states().memory(state));
  if ((state.activity || !state.update.list.empty()) && !contains(started_, id)) {
    started_.push_back(id);
  }
  if (state.type == State::Type::Final) announce_completion(self, state);
}

}  // namespace statecast
