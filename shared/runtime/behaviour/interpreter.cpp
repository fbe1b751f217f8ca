#include "runtime/behaviour/interpreter.h"

#include "runtime/behaviour/domain.h"
#include "runtime/behaviour/gates.h"
#include "runtime/world_interface.h"

namespace statecast {
namespace {

bool is_checked_now(const EntityView& self, const Transition& transition) {
  return transition.check_every == 0 || next_check(self, transition, self.now()) == self.now();
}

void update_latches(EntityRef& self) {
  for (const Latch& latch : self.behaviour().latches) {
    const Word is_on = latch.is_on(self, self.now()) ? 1 : 0;
    if (is_on != self.word(latch.variable->slot)) self.set(*latch.variable, is_on);
  }
}

void update_timers(EntityRef& self, const State& state) {
  for (const Transition* transition : std::span{state.watched}.subspan(state.plain_conditions)) {
    for (const VaryingTime& time : transition->varying_times) {
      if (!time.is_kept() || self.states().frame(state)[time.word] != 0) continue;
      self.states().frame(state)[time.word] = read_time(self, time);
    }
    if (transition->held_for == 0 || !is_checked_now(self, *transition)) continue;
    Word& held = self.states().frame(state)[transition->held_word];
    if (!self.holds(*transition->when)) {
      held = 0;
    } else if (held == 0) {
      held = (self.now() + time_of(self, *transition, VaryingTime::Timer::HeldFor)).number;
    }
  }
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
  if (!start(self, forced)) return self.set_queue(nullptr);
  settle(self);

  std::vector<StateId>& waiting = microstep_.started();
  waiting.clear();
  self.states().each([&](StateId id, const State& state) {
    if (self.states().is_running(state) || !state.update.list.empty()) waiting.push_back(id);
  });
  while (!waiting.empty() && steps_ <= limits::steps_per_tick && !self.states().has_ended()) {
    update_states(self);
    if (self.is_dirty() || may_have_event(self)) settle(self);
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

bool Interpreter::start(EntityRef& self, std::span<const StateId> forced) {
  if (self.now() < self.actor().stalled_until && forced.empty()) return false;
  if (!self.states().has_started()) microstep_.start(self);
  for (const StateId target : forced) {
    if (target == StateId::None) {
      stop(self);
      return false;
    }
    force(self, target);
  }
  return true;
}

void Interpreter::force(EntityRef& self, StateId target) {
  // From the target itself if it is active, so that it restarts and its ancestors do not.
  const bool active = self.states().is_active(target);
  const Transition transition{.source = active ? target : StateId::Root, .targets = {target}};
  microstep_.take(self, SelectedTransition{&transition, domain_of(self, transition)});
  self.stall({});
}

void Interpreter::stop(EntityRef& self) {
  self.set_queue(nullptr);
  Microstep::stop(self);
  self.stall(Tick::never());
}

void Interpreter::settle(EntityRef& self) {
  for (; steps_ <= limits::steps_per_tick; ++steps_) {
    // Eventless transitions need trying again only if something has changed.
    if (!self.states().has_ended() && self.take_dirty() && take_enabled(self, nullptr)) continue;
    if (!may_have_event(self) || !take_event(self)) return;
  }
}

bool Interpreter::take_event(EntityRef& self) {
  const std::optional<Event> event = next_raised_ < raised_.size()
                                         ? std::move(raised_[next_raised_++])
                                         : self.world().receive(self);
  if (!event || self.states().has_ended()) return event.has_value();
  self.set_event(&*event);
  take_enabled(self, &*event);
  self.set_event(nullptr);
  return true;
}

[[gnu::always_inline]] inline bool Interpreter::take_enabled(EntityRef& self, const Event* event) {
  if (!self.behaviour().latches.empty()) update_latches(self);
  enabled_.clear();
  self.states().each([&](StateId, const State& state) {
    // A leaf's transitions are its own and its ancestors', whose timers come first in this order.
    if (state.has_timers) update_timers(self, state);
    if (!state.is_leaf()) return;
    const Transition* transition = first_enabled(self, state, event);
    if (transition != nullptr &&
        (enabled_.empty() || std::ranges::count(enabled_, transition) == 0))
      enabled_.push_back(transition);
  });
  return (!enabled_.empty() || event != nullptr) && take_winners(self, event);
}

bool Interpreter::take_winners(EntityRef& self, const Event* event) {
  self.mark_dirty();
  if (enabled_.size() == 1) {
    const Transition* transition = taken_.emplace_back(enabled_.front());
    const bool is_explained = self.world().deciding(self, event, enabled_);
    microstep_.take(self, SelectedTransition{transition, domain_of(self, *transition)});
    if (is_explained) self.world().decided(self);
    return true;
  }
  selected_.clear();
  for (const Transition* transition : enabled_) add_unless_preempted(self, *transition);
  for (const SelectedTransition& chosen : selected_) taken_.push_back(chosen.transition);
  const bool is_explained =
      self.world().deciding(self, event, std::span{taken_}.last(selected_.size()));
  microstep_.take(self, selected_);
  if (is_explained) self.world().decided(self);
  return !selected_.empty();
}

[[gnu::always_inline]] inline const Transition* Interpreter::first_enabled(
    const EntityView& self, const State& leaf, const Event* event) const {
  for (const Transition* transition : event == nullptr ? leaf.eventless : leaf.candidates) {
    if (event != nullptr && !is_listening(self, *transition, *event)) continue;
    if (!is_checked_now(self, *transition)) continue;
    if (transition->when && !self.holds(*transition->when)) continue;
    if (transition->gating == Transition::Gating::None || is_open(self, *transition))
      return transition;
  }
  return nullptr;
}

bool Interpreter::is_open(const EntityView& self, const Transition& transition) const {
  if (opening_tick(self, transition, self.now()) != self.now()) return false;
  if (transition.may_yield && holding_transition(self, transition, self.now()) != nullptr)
    return false;
  return !transition.once_per_tick || std::ranges::count(taken_, &transition) == 0;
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
  if (updating_.size() > 1) std::ranges::sort(updating_);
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
