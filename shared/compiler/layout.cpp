// The last pass over a behaviour: lays out its record, and orders each state's transitions.
#include "compiler/draft.h"
#include "runtime/behaviour/gates.h"

namespace statecast {
namespace {

/// The most leaves below a state that can be active at once.
Slot widest(const Behaviour& behaviour, const State& state) {
  Slot leaves = state.is_leaf() ? 1 : 0;
  for (const StateId child : state.children) {
    const Slot below = widest(behaviour, behaviour[child]);
    leaves = state.type == State::Type::Parallel ? leaves + below : std::max(leaves, below);
  }
  return leaves;
}

void reserve_history(KindDraft& kind, State& history) {
  const Behaviour& behaviour = kind.kind.behaviour;
  const State& parent = behaviour[history.parent];
  const auto regions =
      static_cast<Slot>(parent.type == State::Type::Parallel ? parent.children.size() : 1);
  history.history_words =
      history.type == State::Type::DeepHistory ? widest(behaviour, parent) : regions;
  history.history_slot = static_cast<Slot>(behaviour.initial.size());
  for (Slot i = 0; i < history.history_words; ++i) {
    kind.add_word(fmt::format("{} (remembered {})", history.path.text, i + 1));
  }
}

/// Gives `state` and those below it the words from `next` on. Returns the end of what they take.
template <typename Size>
Slot overlay(Behaviour& behaviour, State& state, Slot State::* place, Slot next, const Size& size) {
  state.*place = next;
  const Slot start = next + size(state);
  Slot end = start;
  for (const StateId child : state.children) {
    const Slot from = state.type == State::Type::Parallel ? end : start;
    end = std::max(end, overlay(behaviour, behaviour[child], place, from, size));
  }
  return end;
}

/// Call it for the state's parent first.
void list_candidates(const Behaviour& behaviour, State& state) {
  std::vector<const Transition*> all;
  std::vector<const Transition*> eventless;
  for (const Transition& transition : state.transitions) {
    all.push_back(&transition);
    if (transition.events.empty()) eventless.push_back(&transition);
  }
  static const State nothing;
  const State& parent = state.parent == StateId::None ? nothing : behaviour[state.parent];
  state.candidates = {std::move(all), parent.candidates};
  state.eventless = {std::move(eventless), parent.eventless};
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
    list_candidates(behaviour, state);
    rank_conditions(behaviour, state);
    behaviour.can_hide |= !state.noticeable;
    behaviour.can_end |= state.type == State::Type::Final;
    for (Transition& transition : state.transitions) {
      transition.is_ungated = is_ungated(behaviour, transition);
      if (transition.events.empty() || transition.held_for > 0)
        state.watched.push_back(&transition);
    }
  }
  State& root = behaviour[StateId::Root];
  const auto headers = static_cast<Slot>(behaviour.initial.size());
  const Slot frames =
      overlay(behaviour, root, &State::header, headers, [](const State&) { return 1U; });
  behaviour.header_count = frames - headers;
  behaviour.record_words = overlay(behaviour, root, &State::frame, frames, [](const State& state) {
    return static_cast<Slot>(state.frame_names.size());
  });
}

}  // namespace statecast
