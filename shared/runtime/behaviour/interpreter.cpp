#include "runtime/behaviour/interpreter.h"

#include "runtime/behaviour/gates.h"
#include "runtime/world_interface.h"

namespace statecast {
namespace {

/// Updates latches and timers. It runs before every selection of transitions, so that the
/// selection itself changes nothing.
void update_latches_and_timers(EntityRef& self) {
  for (const Latch& latch : self.behaviour().latches) {
    self.set(*latch.variable, latch.is_on(self, self.now()) ? 1 : 0);
  }
  if (!self.behaviour().has_held_conditions && !self.behaviour().has_varying_times) return;
  self.states().each([&](StateId, const State& state) {
    for (const Transition* transition : state.watched) {
      for (const VaryingTime& time : transition->varying_times) {
        if (!time.is_kept() || self.states().frame(state)[time.word] != 0) continue;
        self.states().frame(state)[time.word] = read_time(self, time);
      }
      if (transition->held_for == 0 || next_check(self, *transition, self.now()) != self.now()) {
        continue;
      }
      Word& held = self.states().frame(state)[transition->held_word];
      if (!self.holds(*transition->when)) {
        held = 0;
      } else if (held == 0) {
        held = (self.now() + time_of(self, *transition, VaryingTime::Timer::HeldFor)).number;
      }
    }
  });
}

/// Whether `later`, in the order of selection, wins a conflict with `earlier`.
bool preempts(const Behaviour& behaviour, const Transition& later, const Transition& earlier) {
  if (later.priority != earlier.priority) return later.priority > earlier.priority;
  return behaviour.is_below(later.source, earlier.source);
}

}  // namespace

void Interpreter::run(EntityRef& self, std::span<const StateId> forced,
                      const std::vector<bool>* changed) {
  raised_.clear();
  next_raised_ = steps_ = 0;
  taken_.clear();
  self.set_queue(&raised_);
  scratch_.rounds = 0;
  self.set_scratch(&scratch_);
  self.mark_dirty();
  if (changed != nullptr) microstep_.repair_after_reload(self, *changed);
  if (self.now() < self.actor().stalled_until && forced.empty()) return self.set_queue(nullptr);

  if (!self.states().has_started()) microstep_.start(self);
  for (const StateId target : forced) {
    if (target == StateId::None) return stop(self);
    force(self, target);
  }
  settle(self);

  std::vector<StateId>& waiting = microstep_.started();
  waiting.clear();
  self.states().each([&](StateId id, const State& state) {
    if (self.states().is_running(state) || !state.update.list.empty()) waiting.push_back(id);
  });
  while (!waiting.empty() && steps_ <= limits::steps_per_tick && !self.states().has_ended()) {
    update_states(self);
    settle(self);
  }

  if (steps_ > limits::steps_per_tick) stall(self);
  if (self.states().has_ended()) {
    self.states().each([&](StateId, const State& state) {
      if (self.states().is_running(state)) end_activity(self, state, Status::Failed);
    });
  }
  self.set_queue(nullptr);
}

Steering Interpreter::steer(const EntityRef& self) {
  Steering steering;
  if (self.now() >= self.actor().stalled_until) {
    self.states().each([&](StateId, const State& state) {
      if (!self.states().is_running(state)) return;
      state.activity->physics(self, self.states().memory(state), steering);
    });
  }
  return steering;
}

void Interpreter::force(EntityRef& self, StateId target) {
  // From the target itself if it is active, so that it restarts and its ancestors do not.
  const bool active = self.states().is_active(target);
  const Transition transition{.source = active ? target : StateId::Root, .targets = {target}};
  const SelectedTransition chosen{&transition, domain_of(self, transition)};
  microstep_.take(self, {&chosen, 1});
  self.stall({});
}

void Interpreter::stop(EntityRef& self) {
  self.set_queue(nullptr);
  microstep_.stop(self);
  self.stall(Tick::never());
}

void Interpreter::settle(EntityRef& self) {
  for (; steps_ <= limits::steps_per_tick; ++steps_) {
    const bool ended = self.states().has_ended();
    // Eventless transitions need trying again only if something has changed.
    if (!ended && self.take_dirty() && take_enabled(self, nullptr)) continue;
    const std::optional<Event> event = next_raised_ < raised_.size()
                                           ? std::move(raised_[next_raised_++])
                                           : self.world().receive(self);
    if (!event) return;
    if (ended) continue;
    self.set_event(&*event);
    take_enabled(self, &*event);
    self.set_event(nullptr);
  }
}

bool Interpreter::take_enabled(EntityRef& self, const Event* event) {
  update_latches_and_timers(self);
  enabled_.clear();
  self.states().each([&](StateId, const State& state) {
    if (!state.is_leaf()) return;
    const Transition* transition = first_enabled(self, state, event);
    if (transition != nullptr && std::ranges::find(enabled_, transition) == enabled_.end()) {
      enabled_.push_back(transition);
    }
  });
  if (enabled_.empty() && event == nullptr) return false;

  selected_.clear();
  for (const Transition* transition : enabled_) add_unless_preempted(self, *transition);
  for (const SelectedTransition& chosen : selected_) taken_.push_back(chosen.transition);
  self.world().deciding(self, event, std::span{taken_}.last(selected_.size()));
  microstep_.take(self, selected_);
  self.mark_dirty();
  return !selected_.empty();
}

const Transition* Interpreter::first_enabled(const EntityView& self, const State& leaf,
                                             const Event* event) const {
  for (const Transition* transition : event == nullptr ? leaf.eventless : leaf.candidates) {
    if (event != nullptr && !is_listening(self, *transition, *event)) continue;
    if (transition->check_every > 0 && next_check(self, *transition, self.now()) != self.now()) {
      continue;
    }
    if (transition->when && !self.holds(*transition->when)) continue;
    if (transition->is_ungated) return transition;
    if (gate_of(self, *transition, self.now()).opens != self.now()) continue;
    if (holding_transition(self, *transition, self.now()) != nullptr) continue;
    if (transition->once_per_tick && std::ranges::find(taken_, transition) != taken_.end())
      continue;
    return transition;
  }
  return nullptr;
}

void Interpreter::add_unless_preempted(const EntityView& self, const Transition& transition) {
  const Behaviour& behaviour = self.behaviour();
  const StateId domain = domain_of(self, transition);
  const auto conflicts = [&](const SelectedTransition& other) {
    if (domain == StateId::None || other.domain == StateId::None) return false;
    const StateId common = behaviour.common_ancestor(domain, other.domain);
    return common == domain || common == other.domain;
  };
  const bool loses = std::ranges::any_of(selected_, [&](const SelectedTransition& other) {
    return conflicts(other) && !preempts(behaviour, transition, *other.transition);
  });
  if (loses) return;
  std::erase_if(selected_, conflicts);
  selected_.push_back({&transition, domain});
}

void Interpreter::update_states(EntityRef& self) {
  updating_.clear();
  updating_.swap(microstep_.started());
  if (!std::ranges::is_sorted(updating_)) std::ranges::sort(updating_);
  for (const StateId id : updating_) {
    if (!self.states().is_active(id)) continue;
    const State& state = self.behaviour()[id];
    state.update(self);
    if (!self.states().is_running(state)) continue;
    const Status status = state.activity->update(self, self.states().memory(state));
    if (status != Status::Running) end_activity(self, state, status);
  }
}

void Interpreter::stall(EntityRef& self) {
  self.stall(self.now() + self.game().settings.tick_rate);
  self.world().stalled(self, taken_);
}

}  // namespace statecast
