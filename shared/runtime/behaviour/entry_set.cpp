#include "runtime/behaviour/entry_set.h"

namespace statecast {

void each_effective_target(const Behaviour& behaviour, const Word* record, StateId target,
                           FunctionRef<void(StateId)> visit) {
  const State& state = behaviour[target];
  if (!state.is_history()) return visit(target);
  if (record[state.history_slot] == 0) {
    for (const StateId id : state.initial) each_effective_target(behaviour, record, id, visit);
    return;
  }
  for (Slot i = 0; i < state.history_words && record[state.history_slot + i] != 0; ++i)
    visit(behaviour.states_by_key.at(record[state.history_slot + i]));
}

void EntrySetBuilder::add_targets(std::span<const StateId> targets, StateId domain) {
  for (const StateId target : targets) add_with_descendants(target);
  for (const StateId target : targets) {
    each_effective_target(behaviour_, record_, target,
                          [&](StateId id) { add_ancestors(id, domain); });
  }
  add_missing_regions(domain);
}

void EntrySetBuilder::add_with_descendants(StateId id) {
  const State& state = behaviour_[id];
  has_met_history_ |= state.is_history();
  if (state.is_history() && record_[state.history_slot] != 0) {
    each_effective_target(behaviour_, record_, id,
                          [&](StateId target) { add_with_descendants(target); });
    return;
  }
  if (!state.is_history()) set_.states.push_back(id);
  if (state.is_leaf()) return;
  if (state.type == State::Type::Parallel) return add_missing_regions(id);

  set_.by_default.push_back(id);
  if (state.is_history()) {
    for (const StateId target : state.initial) add_with_descendants(target);
  } else {
    add_targets(state.initial, id);
  }
}

void EntrySetBuilder::add_ancestors(StateId id, StateId below) {
  for (id = behaviour_[id].parent; id != below; id = behaviour_[id].parent) {
    if (std::ranges::count(set_.states, id) > 0) continue;
    set_.states.push_back(id);
    add_missing_regions(id);
  }
}

void EntrySetBuilder::add_missing_regions(StateId parallel) {
  if (behaviour_[parallel].type != State::Type::Parallel) return;
  for (const StateId region : behaviour_[parallel].children) {
    const auto is_within = [&](StateId id) { return behaviour_.is_within(id, region); };
    if (std::ranges::none_of(set_.states, is_within)) add_with_descendants(region);
  }
}

}  // namespace statecast
