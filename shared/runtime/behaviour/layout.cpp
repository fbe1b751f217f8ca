#include "runtime/behaviour/layout.h"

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

bool waits_only_for_a_write(const Transition& transition) {
  return transition.gating == Transition::Gating::None && transition.events.empty() &&
         transition.when && !transition.when->drifts;
}

/// Works out what a state waits for while it is active.
void list_watched(State& state) {
  std::vector<const Transition*> others;
  for (const Transition& transition : state.transitions) {
    const bool has_timer = transition.held_for > 0 || !transition.varying_times.empty();
    state.has_timers |= has_timer;
    if (waits_only_for_a_write(transition)) {
      state.watched.push_back(&transition);
      state.condition_reads |= transition.when->reads;
    } else if (transition.events.empty() || has_timer) {
      others.push_back(&transition);
    }
  }
  state.plain_conditions = state.watched.size();
  for (const Transition* transition : others) state.watched.push_back(transition);
  state.is_never_idle = !state.update.list.empty() || state.keep_apart > Fixed{};
}

}  // namespace

Slot history_size(const Behaviour& behaviour, const State& history) {
  const State& parent = behaviour[history.parent];
  if (history.type == State::Type::DeepHistory) return widest(behaviour, parent);
  return static_cast<Slot>(parent.type == State::Type::Parallel ? parent.children.size() : 1);
}

void lay_out(Behaviour& behaviour) {
  for (State& state : behaviour.states) {
    list_candidates(behaviour, state);
    behaviour.can_hide |= !state.noticeable;
    behaviour.can_end |= state.type == State::Type::Final;
    for (Transition& transition : state.transitions)
      transition.gating = gating_of(behaviour, transition);
    list_watched(state);
    behaviour.has_histories |= state.is_history();
  }
  State& root = behaviour[StateId::Root];
  const auto headers = behaviour.first_header = static_cast<Slot>(behaviour.initial.size());
  const Slot frames =
      overlay(behaviour, root, &State::header, headers, [](const State&) { return 1U; });
  behaviour.header_count = frames - headers;
  // Backwards, so that a state's descendants are done before it.
  for (std::size_t i = behaviour.states.size(); i-- > 0;) {
    State& state = behaviour.states[i];
    if (state.is_history()) continue;
    state.end_header = std::max(state.end_header, state.header + 1);
    if (state.parent == StateId::None) continue;
    Slot& parents_end = behaviour[state.parent].end_header;
    parents_end = std::max(parents_end, state.end_header);
  }
  behaviour.record_words = overlay(behaviour, root, &State::frame, frames, [](const State& state) {
    return static_cast<Slot>(state.frame_names.size());
  });
}

}  // namespace statecast
