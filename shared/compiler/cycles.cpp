// Finds cycles of transitions that would loop for ever within one tick, whatever the variables
// hold. Cycles that depend on conditions are left to the interpreter's step limit.
#include "compiler/draft.h"
#include "runtime/entity_view.h"

namespace statecast {
namespace {

/// Whether a transition cannot be taken on the tick on which its state is entered.
bool is_delayed(const Transition& transition) {
  return transition.after + transition.held_for + transition.every > 0;
}

/// Whether the condition is just `done`, and the state's activity succeeds as soon as it starts.
bool awaits_instant_success(const Behaviour& behaviour, const Transition& transition) {
  const Activity* activity = behaviour[transition.source].activity.get();
  if (!transition.when || activity == nullptr) return false;
  const ExpressionStep& step = transition.when->steps[transition.when->result.parts.front()];
  return step.op == Op::Ask &&
         static_cast<Property>(transition.when->queries[step.value].property) == Property::Done &&
         activity->endings().at_once && !activity->endings().failure;
}

bool is_unconditional(const Behaviour& behaviour, StateId leaf, const Transition& transition) {
  const auto may_be_active = [&](StateId id) { return behaviour.coexist(id, leaf); };
  if (transition.check_every + transition.cooldown > 0 || transition.spent_word ||
      transition.may_yield || transition.targets.size() != 1 ||
      std::ranges::any_of(transition.unless_active, may_be_active)) {
    return false;
  }
  if (transition.source == leaf && awaits_instant_success(behaviour, transition)) {
    // Every other transition, of any region, has its chance before the activity runs.
    for (StateId id = leaf; id != StateId::None; id = behaviour[id].parent) {
      if (behaviour[id].type == State::Type::Parallel) return false;
    }
    return std::ranges::all_of(behaviour[leaf].candidates, [&](const Transition* other) {
      return other == &transition || (other->source == leaf && is_delayed(*other));
    });
  }
  const auto constant = transition.when ? transition.when->constant() : Constant{Type::Bool, {1}};
  return constant && constant->words[0] != 0;
}

/// Whether anything in a region might stop `transition` or take the machine elsewhere.
bool may_interfere(const Behaviour& behaviour, StateId region, const Transition& transition,
                   bool is_left) {
  const auto leaves = [&](StateId target) { return !behaviour.is_below(target, region); };
  for (std::size_t i = index_of(region); i < index_of(behaviour[region].end); ++i) {
    if (is_left && behaviour.states[i].min_time > 0 && !transition.forced) return true;
    for (const Transition* other : behaviour.states[i].watched) {
      if (other != &transition && std::ranges::any_of(other->targets, leaves)) return true;
    }
  }
  return false;
}

/// Whether a minimum time, or another region of a parallel state, might break a cycle here.
bool may_be_interrupted(const Behaviour& behaviour, StateId leaf, const Transition& transition,
                        StateId kept) {
  for (StateId id = leaf; id != StateId::None; id = behaviour[id].parent) {
    const State& state = behaviour[id];
    if (state.min_time > 0 && !transition.forced && id >= kept) return true;
    const auto interferes = [&](StateId region) {
      return may_interfere(behaviour, region, transition, id >= kept);
    };
    if (state.type == State::Type::Parallel && std::ranges::any_of(state.children, interferes))
      return true;
  }
  return false;
}

/// The transition that a leaf is sure to take as soon as a cycle enters it, or null.
const Transition* certain_transition(const Behaviour& behaviour, StateId leaf) {
  if (behaviour[leaf].type != State::Type::Leaf || leaf == StateId::Root) return nullptr;
  StateId outermost_timer = leaf;
  for (const Transition* transition : behaviour[leaf].eventless) {
    const bool suppressed = transition->unless_active.size() == 1 &&
                            behaviour.is_within(leaf, transition->unless_active[0]);
    if (suppressed) continue;
    if (is_delayed(*transition)) {
      outermost_timer = std::min(outermost_timer, transition->source);
      continue;
    }
    if (!is_unconditional(behaviour, leaf, *transition)) break;
    // A timer never goes off if each round starts its state again.
    const StateId kept = behaviour.common_ancestor(behaviour[leaf].parent, transition->targets[0]);
    const bool is_certain =
        outermost_timer > kept && !may_be_interrupted(behaviour, leaf, *transition, kept);
    return is_certain ? transition : nullptr;
  }
  return nullptr;
}

/// The first leaf that entering a state activates which is sure to take a transition, or None.
StateId first_unstable_leaf(const Behaviour& behaviour, StateId id) {
  const State& state = behaviour[id];
  if (state.type == State::Type::Compound) return first_unstable_leaf(behaviour, state.initial[0]);
  for (const StateId region : state.children) {
    if (const StateId leaf = first_unstable_leaf(behaviour, region); leaf != StateId::None)
      return leaf;
  }
  return certain_transition(behaviour, id) != nullptr ? id : StateId::None;
}

struct Successor {
  const Transition* transition = nullptr;
  StateId leaf = StateId::None;
};

/// The transition that a leaf is sure to take on entry, and the unstable leaf that it leads to.
Successor certain_successor(const Behaviour& behaviour, StateId leaf) {
  const Transition* transition = certain_transition(behaviour, leaf);
  if (transition == nullptr) return {};
  return {transition, first_unstable_leaf(behaviour, transition->targets[0])};
}

}  // namespace

void refuse_endless_cycles(const Behaviour& behaviour, Diagnostics& diagnostics) {
  constexpr std::size_t unvisited = 0;
  std::vector<std::size_t> walk_of(behaviour.states.size(), unvisited);
  for (std::size_t start = 1; start < behaviour.states.size(); ++start) {
    auto at = static_cast<StateId>(start);
    while (at != StateId::None && walk_of[index_of(at)] == unvisited) {
      walk_of[index_of(at)] = start;
      at = certain_successor(behaviour, at).leaf;
    }
    if (at == StateId::None || walk_of[index_of(at)] != start) continue;

    const Successor first = certain_successor(behaviour, at);
    std::string cycle = behaviour[at].name;
    for (StateId id = first.leaf; id != at; id = certain_successor(behaviour, id).leaf) {
      cycle += " -> " + behaviour[id].name;
    }
    diagnostics.error(first.transition->place,
                      R"({} -> {} would go round for ever within one tick; give one of these )"
                      R"(transitions a "when", an "event" or an "after")",
                      cycle, behaviour[at].name);
  }
}

}  // namespace statecast
