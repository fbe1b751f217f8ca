// The last pass over a behaviour: reserves its histories' words, and ranks its conditions.
#include "runtime/behaviour/layout.h"

#include "compiler/draft.h"

namespace statecast {
namespace {

void reserve_history(KindDraft& kind, State& history) {
  const Behaviour& behaviour = kind.kind.behaviour;
  history.history_words = history_size(behaviour, history);
  history.history_slot = static_cast<Slot>(behaviour.initial.size());
  for (Slot i = 0; i < history.history_words; ++i) {
    kind.add_word(fmt::format("{} (remembered {})", history.path.text, i + 1));
  }
}

/// Makes the conditions that choose among the states inside `state` read as "if, else if".
void rank_conditions(const Behaviour& behaviour, State& state) {
  std::vector<Transition*> ranked;
  for (Transition& transition : state.transitions) {
    if (transition.when && transition.events.empty() && !transition.targets.empty()) {
      ranked.push_back(&transition);
    }
  }
  std::ranges::stable_sort(ranked, std::greater{}, &Transition::priority);
  bool follows_holder = false;
  for (Transition* transition : ranked) {
    // Nothing leads back from outside the source, or from the machine's end.
    const auto can_lead_back = [&](StateId target) {
      return behaviour.can_outlast(transition->source, behaviour[target].parent) &&
             !behaviour.ends_machine(target);
    };
    transition->may_yield =
        follows_holder && std::ranges::all_of(transition->targets, can_lead_back);
    const Ticks timers =
        transition->after + transition->every + transition->check_every + transition->cooldown;
    transition->holds_target =
        !transition->unless_active.empty() && timers == 0 && transition->when->triggers.empty();
    follows_holder |= transition->holds_target;
  }
}

}  // namespace

void lay_out(KindDraft& kind) {
  Behaviour& behaviour = kind.kind.behaviour;
  for (State& state : behaviour.states) {
    if (state.is_history()) reserve_history(kind, state);
    rank_conditions(behaviour, state);
  }
  lay_out(behaviour);
}

}  // namespace statecast
