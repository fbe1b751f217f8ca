#include "runtime/behaviour/sleep.h"

#include "runtime/behaviour/gates.h"

namespace statecast {
namespace {

void plan_transition(const EntityView& self, const Transition& transition, Tick next,
                     Sleep& sleep) {
  if (transition.check_every > 0) return sleep.no_later_than(next_check(self, transition, next));
  if (transition.held_for > 0) {
    // The clock must start and stop on time, whether or not the transition could be taken.
    const State& source = self.behaviour()[transition.source];
    const bool running = self.states().frame(source)[transition.held_word] != 0;
    if (running != (transition.when->evaluate(self, next) != 0)) sleep.no_later_than(next);
    sleep.watch_for_change(self, *transition.when, next);
  }
  if (!transition.events.empty()) return;
  if (const Transition* holder =
          transition.may_yield ? holding_transition(self, transition, next) : nullptr)
    return sleep.watch_for_change(self, *holder->when, next);
  const CompiledExpression* condition = transition.when ? &*transition.when : nullptr;
  sleep.await(self, condition, next, opening_tick(self, transition, next));
}

void plan_activity(const EntityRef& self, const State& state, Sleep& sleep) {
  sleep.no_later_than(state.activity->next_update(self, self.states().memory(state)));
  for (const CompiledExpression& input : state.activity_inputs) {
    if ((input.reads & self.written()) != 0) sleep.no_later_than(self.now() + 1);
    sleep.watch_for_change(self, input, self.now());
  }
}

void plan_state(const EntityRef& self, const State& state, Reads late, Sleep& sleep) {
  const Tick next = self.now() + 1;
  if (state.is_never_idle) return sleep.no_later_than(next);
  if (self.states().is_running(state)) plan_activity(self, state, sleep);
  sleep.watch |= state.condition_reads;
  // The machine settled, so a plain condition is still false unless it reads a late write.
  const bool are_still_false = (state.condition_reads & late) == 0;
  for (std::size_t i = are_still_false ? state.plain_conditions : 0;
       i < state.watched.size() && sleep.wake > next; ++i) {
    const Transition& transition = *state.watched[i];
    if (i >= state.plain_conditions || (transition.when->reads & late) != 0)
      plan_transition(self, transition, next, sleep);
  }
}

}  // namespace

void Sleep::await(const EntityView& self, const CompiledExpression* condition, Tick next,
                  Tick gate) {
  if (gate >= wake) return;
  if (condition == nullptr || condition->evaluate(self, next) != 0) return no_later_than(gate);
  watch |= condition->reads;
  no_later_than(std::max(gate, condition->next_change(self, next, wake)));
}

void plan_behaviour_sleep(const EntityRef& self, Reads late, Sleep& sleep) {
  const Tick next = self.now() + 1;
  if (self.now() < self.actor().stalled_until)
    return sleep.no_later_than(self.actor().stalled_until);
  if (self.states().has_ended()) return;

  // An entity that runs on the next tick anyway needs to watch nothing.
  self.states().each([&](StateId, const State& state) {
    if (sleep.wake > next) plan_state(self, state, late, sleep);
  });
  for (const Latch& latch : self.behaviour().latches) {
    if (sleep.wake <= next) return;
    if (latch.is_on(self, next) != (self.word(latch.variable->slot) != 0))
      return sleep.no_later_than(next);
    sleep.watch_for_change(self, latch.on, next);
    sleep.watch_for_change(self, latch.off, next);
  }
}

}  // namespace statecast
