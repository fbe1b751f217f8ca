#include "runtime/behaviour/sleep.h"

#include "runtime/behaviour/gates.h"

namespace statecast {
namespace {

void watch_changes(const EntityView& self, const CompiledExpression& value, Tick from,
                   Sleep& sleep) {
  sleep.watch |= value.reads;
  sleep.no_later_than(value.next_change(self, from));
}

/// The machine settled without taking the transition, so its condition was false then.
bool is_still_false(const Transition& transition, Reads late) {
  return transition.is_ungated && transition.when && !transition.when->drifts &&
         (transition.when->reads & late) == 0;
}

void plan_transition(const EntityView& self, const Transition& transition, Tick next,
                     Sleep& sleep) {
  if (transition.check_every > 0) return sleep.no_later_than(next_check(self, transition, next));
  if (transition.held_for > 0) {
    // The clock must start and stop on time, whether or not the transition could be taken.
    const State& source = self.behaviour()[transition.source];
    const bool running = self.states().frame(source)[transition.held_word] != 0;
    if (running != (transition.when->evaluate(self, next) != 0)) sleep.no_later_than(next);
    watch_changes(self, *transition.when, next, sleep);
  }
  if (!transition.events.empty()) return;
  if (const Transition* holder = holding_transition(self, transition, next)) {
    watch_changes(self, *holder->when, next, sleep);
    return;
  }
  const CompiledExpression* condition = transition.when ? &*transition.when : nullptr;
  sleep.await(self, condition, next, gate_of(self, transition, next).opens);
}

void plan_activity(const EntityRef& self, const State& state, Sleep& sleep) {
  sleep.no_later_than(state.activity->next_update(self, self.states().memory(state)));
  for (const CompiledExpression& input : state.activity_inputs) {
    if ((input.reads & self.written()) != 0) sleep.no_later_than(self.now() + 1);
    watch_changes(self, input, self.now(), sleep);
  }
}

}  // namespace

void Sleep::await(const EntityView& self, const CompiledExpression* condition, Tick next,
                  Tick gate) {
  if (gate == Tick::never()) return;
  if (condition == nullptr || condition->evaluate(self, next) != 0) return no_later_than(gate);
  watch |= condition->reads;
  no_later_than(std::max(gate, condition->next_change(self, next)));
}

void plan_behaviour_sleep(const EntityRef& self, Reads late, Sleep& sleep) {
  const Tick next = self.now() + 1;
  if (self.now() < self.actor().stalled_until)
    return sleep.no_later_than(self.actor().stalled_until);
  if (self.states().has_ended()) return;

  for (const Latch& latch : self.behaviour().latches) {
    if (latch.is_on(self, next) != (self.word(latch.variable->slot) != 0))
      sleep.no_later_than(next);
    watch_changes(self, latch.on, next, sleep);
    watch_changes(self, latch.off, next, sleep);
  }
  self.states().each([&](StateId, const State& state) {
    if (!state.update.list.empty() || state.keep_apart > Fixed{}) sleep.no_later_than(next);
    if (sleep.wake > next && self.states().is_running(state)) plan_activity(self, state, sleep);
    for (const Transition* transition : state.watched) {
      // An entity that runs on the next tick anyway needs to watch nothing.
      if (sleep.wake <= next) return;
      if (is_still_false(*transition, late)) {
        sleep.watch |= transition->when->reads;
      } else {
        plan_transition(self, *transition, next, sleep);
      }
    }
  });
}

}  // namespace statecast
