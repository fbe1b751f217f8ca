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
    for (Transition& transition : state.transitions) {
      transition.is_ungated = is_ungated(behaviour, transition);
      const bool varies = !transition.varying_times.empty();
      behaviour.has_varying_times |= varies;
      if (transition.events.empty() || transition.held_for > 0 || varies)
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
