// Finds unreachable states, and dead ends: states that no transition leaves.
#include "tools/analysis/behaviour_analysis.h"

namespace statecast::tools {
namespace {

class Reachability {
 public:
  explicit Reachability(const BehaviourAnalysis& analysis)
      : behaviour_(analysis.behaviour),
        reached_(behaviour_.states.size()),
        started_(behaviour_.states.size()) {
    start(StateId::Root);
    while (!waiting_.empty()) {
      const State& state = behaviour_[waiting_.back()];
      waiting_.pop_back();
      for (const Transition& transition : state.transitions) {
        if (!analysis.never_taken.contains(&transition)) enter(transition.targets);
      }
    }
  }

  bool includes(StateId id) const { return reached_[index_of(id)]; }

 private:
  void enter(std::span<const StateId> targets) {
    for (const StateId target : targets) {
      start(target);
      for (StateId id = behaviour_[target].parent; id != StateId::None;
           id = behaviour_[id].parent) {
        reach(id);
        if (behaviour_[id].type != State::Type::Parallel) continue;
        for (const StateId region : behaviour_[id].children) {
          if (!behaviour_.is_within(target, region)) start(region);
        }
      }
    }
  }

  /// Enters a state and its initial states. A history state can restore only reached states.
  void start(StateId id) {
    if (started_[index_of(id)]) return;
    started_[index_of(id)] = true;
    reach(id);
    const State& state = behaviour_[id];
    enter(state.initial);
    if (state.type == State::Type::Parallel) {
      for (const StateId region : state.children) start(region);
    } else if (state.type == State::Type::ShallowHistory) {
      // Shallow history enters a child by its initial states, even if a transition went deeper.
      for (const StateId child : behaviour_[state.parent].children) resumed_.insert(child);
      for (const StateId child : behaviour_[state.parent].children) {
        if (includes(child)) start(child);
      }
    }
  }

  void reach(StateId id) {
    if (includes(id)) return;
    reached_[index_of(id)] = true;
    waiting_.push_back(id);
    if (resumed_.contains(id)) start(id);
  }

  const Behaviour& behaviour_;
  std::vector<bool> reached_;
  std::vector<bool> started_;
  std::set<StateId> resumed_;
  std::vector<StateId> waiting_;
};

/// Counts the children of `state` that do not end the machine.
auto count_running_children(const Behaviour& behaviour, const State& state) {
  return std::ranges::count_if(state.children,
                               [&](StateId id) { return !behaviour.ends_machine(id); });
}

/// Whether a transition ends the machine from every state, as a death does. It hides no dead end.
bool is_global_exit(const Behaviour& behaviour, const Transition& transition) {
  for (StateId id = behaviour[transition.source].parent; id != StateId::None;
       id = behaviour[id].parent) {
    if (count_running_children(behaviour, behaviour[id]) > 1) return false;
  }
  return transition.after == 0 && std::ranges::all_of(transition.targets, [&](StateId id) {
           return behaviour.ends_machine(id);
         });
}

/// A machine or a region with a single state is not meant to go anywhere.
bool has_alternatives(const Behaviour& behaviour, StateId leaf) {
  for (StateId id = behaviour[leaf].parent; id != StateId::None; id = behaviour[id].parent) {
    const State& state = behaviour[id];
    if (state.type == State::Type::Parallel) break;
    if (count_running_children(behaviour, state) > 1) return true;
  }
  return false;
}

bool is_dead_end(BehaviourAnalysis& analysis, const Reachability& reachable, StateId leaf) {
  const Behaviour& behaviour = analysis.behaviour;
  const State& state = behaviour[leaf];
  if (state.type != State::Type::Leaf || state.is_terminal || !has_alternatives(behaviour, leaf)) {
    return false;
  }
  const auto leads_out = [&](const Transition& transition) {
    const auto is_elsewhere = [&](StateId target) { return target != leaf; };
    return !analysis.never_taken.contains(&transition) && analysis.leaves(transition, leaf) &&
           std::ranges::any_of(transition.targets, is_elsewhere) &&
           !is_global_exit(behaviour, transition);
  };
  if (std::ranges::any_of(state.candidates, [&](const Transition* t) { return leads_out(*t); })) {
    return false;
  }
  // A transition in another region of a parallel state may leave this leaf too.
  for (std::size_t i = 0; i < behaviour.states.size(); ++i) {
    const auto id = static_cast<StateId>(i);
    if (!analysis.spend(1)) return false;
    if (reachable.includes(id) && behaviour.coexist(id, leaf) &&
        std::ranges::any_of(behaviour[id].transitions, leads_out)) {
      return false;
    }
  }
  return true;
}

}  // namespace

void find_unreachable_and_dead_ends(BehaviourAnalysis& analysis) {
  const Behaviour& behaviour = analysis.behaviour;
  const Reachability reachable{analysis};
  for (std::size_t i = 1; i < behaviour.states.size(); ++i) {
    const auto id = static_cast<StateId>(i);
    const State& state = behaviour[id];
    if (!reachable.includes(state.parent)) continue;
    if (!reachable.includes(id)) {
      analysis.diagnostics.warning(
          state.place,
          R"("{0}" is unreachable: no transition that can be taken leads to it; add one with )"
          R"("to: {0}", or remove it)",
          state.name);
    } else if (is_dead_end(analysis, reachable, id)) {
      analysis.diagnostics.warning(
          state.place,
          R"("{}" is a dead end: no transition leads on from it; add one or, if it is meant to last, )"
          R"(write "final: true" or "transitions: []")",
          state.name);
    }
  }
}

}  // namespace statecast::tools
