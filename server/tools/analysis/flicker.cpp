// Finds flicker: pairs of transitions that switch between two states with no delay or hysteresis.
#include "runtime/behaviour/explain.h"
#include "tools/analysis/behaviour_analysis.h"

namespace statecast::tools {
namespace {

using Source = Quantity::Source;

bool is_immediate(const BehaviourAnalysis& analysis, const Transition& transition) {
  const Ticks delay = transition.after + transition.held_for + transition.every +
                      transition.check_every + transition.cooldown;
  return delay == 0 && transition.events.empty() && transition.targets.size() == 1 &&
         !analysis.never_taken.contains(&transition);
}

/// The first leaf that entering a state leads to, unless that depends on history.
std::optional<StateId> first_leaf(const Behaviour& behaviour, StateId id) {
  while (!behaviour[id].children.empty()) {
    const State& state = behaviour[id];
    id = state.type == State::Type::Parallel ? state.children.front() : state.initial.front();
  }
  return behaviour[id].type == State::Type::Leaf ? std::optional{id} : std::nullopt;
}

/// `out` leads from the leaf `here` to the leaf `there`, and `back` returns.
class RoundTrip {
 public:
  RoundTrip(BehaviourAnalysis& analysis, const Transition& out, StateId here,
            const Transition& back, StateId there)
      : analysis_(analysis), behaviour_(analysis.behaviour), out_(out), back_(back) {
    const StateId common = behaviour_.common_ancestor(here, there);
    for (const StateId leaf : {here, there}) {
      for (StateId id = leaf; id != common; id = behaviour_[id].parent) note_visit(behaviour_[id]);
    }
    note_changes(out.sets);
    note_changes(back.sets);
    yield_to_rivals(out, here);
    yield_to_rivals(back, there);
  }

  void report() const {
    if (is_damped_ || !analysis_.spend(going_.cases.size() * returning_.cases.size())) return;
    const auto pair = [&] {
      return fmt::format("this and {} will flicker", cite(behaviour_, back_));
    };
    if (std::ranges::any_of(conjoin(going_, returning_).cases,
                            [&](const Conjunction& joint) { return can_persist(joint); })) {
      analysis_.diagnostics.warning(
          out_.place,
          R"({}: both conditions can hold at once; make them exclude each other, or give a state )"
          R"(a "min_time")",
          pair());
    } else if (const Quantity* quantity = shared_threshold()) {
      analysis_.diagnostics.warning(
          out_.place,
          R"({}: they turn at the same value{}; leave a gap between the two thresholds, or add )"
          R"("for" or "min_time")",
          pair(), quantity->name.empty() ? "" : " of " + quantity->name);
    }
  }

 private:
  void note_visit(const State& state) {
    note_state(state);
    if (state.type != State::Type::Parallel) return;
    // The state's other regions may set any variable, or have minimum times of their own.
    for (std::size_t i = index_of(state.children.front()); i < index_of(state.end); ++i)
      note_state(behaviour_.states[i]);
  }

  void note_state(const State& state) {
    is_damped_ |= state.min_time > 0 && !(out_.forced && back_.forced);
    note_changes(state.sets);
    for (const Transition& transition : state.transitions) {
      if (transition.events.empty() && transition.targets.empty()) note_changes(transition.sets);
    }
  }

  void note_changes(std::span<const Variable* const> sets) {
    set_.insert(sets.begin(), sets.end());
  }

  /// Rules out the cases in which the leaf takes another transition first.
  void yield_to_rivals(const Transition& transition, StateId leaf) {
    for (const Transition* rival : behaviour_[leaf].candidates) {
      if (rival == &transition || !analysis_.spend(1)) break;
      if ((is_immediate(analysis_, *rival) && analysis_.leaves(*rival, leaf)) ||
          analysis_.holds_back(*rival, transition, leaf)) {
        unrivalled_ = conjoin(unrivalled_, analysis_.conditions.where(*rival, false));
      }
    }
  }

  bool is_unaffected(const Quantity& quantity) const {
    const auto is_set = [&](const Variable* variable) { return set_.contains(variable); };
    return quantity.source != Source::Machine && std::ranges::none_of(quantity.reads, is_set);
  }

  /// Whether a case is certainly possible, and still holds after the round trip.
  bool can_persist(const Conjunction& joint) const {
    std::size_t dependent = 0;
    for (const auto& [quantity, range] : joint) {
      if (!is_unaffected(*quantity)) return false;
      if (quantity->source == Source::Derived && joint.size() > 1) return false;
      if (quantity->source != Source::Variable) ++dependent;
    }
    return dependent <= 1 && !conjoin({{joint}}, unrivalled_).cases.empty();
  }

  const Quantity* shared_threshold() const {
    for (const Conjunction& out : going_.cases) {
      for (const Conjunction& back : returning_.cases) {
        if (const Quantity* quantity = shared_threshold(out, back)) return quantity;
      }
    }
    return nullptr;
  }

  /// The only quantity that separates two cases, if its two ranges have next to no gap.
  const Quantity* shared_threshold(const Conjunction& out, Conjunction back) const {
    const auto is_steady = [&](const auto& entry) { return is_unaffected(*entry.first); };
    if (!std::ranges::all_of(out, is_steady) || !std::ranges::all_of(back, is_steady))
      return nullptr;
    const Quantity* found = nullptr;
    for (const auto& [quantity, range] : out) {
      const Word below = std::min(range.high, back[quantity].high);
      const Word above = std::max(range.low, back[quantity].low);
      if (above <= below) continue;
      // Between "x < 5" and "x > 5" lies the one value 5.
      const bool touches = saturating_add(above, -below) <= 2;
      const bool rests = below <= 0 && above >= 0 && !quantity->crosses_zero;
      const bool is_input = std::ranges::any_of(
          quantity->reads, [](const Variable* v) { return v->name.text.starts_with("input."); });
      if (found != nullptr || !touches || rests || is_input || !quantity->is_float) return nullptr;
      found = quantity;
    }
    return found;
  }

  BehaviourAnalysis& analysis_;
  const Behaviour& behaviour_;
  const Transition& out_;
  const Transition& back_;
  bool is_damped_ = false;
  std::set<const Variable*> set_;  ///< Set by the states and transitions of the round trip.
  const Disjunction& going_ = analysis_.conditions.where(out_);
  const Disjunction& returning_ = analysis_.conditions.where(back_);
  Disjunction unrivalled_ = Disjunction::always();
};

}  // namespace

void find_flicker(BehaviourAnalysis& analysis) {
  const Behaviour& behaviour = analysis.behaviour;
  const auto destination = [&](const Transition& transition, StateId from) {
    const bool goes = analysis.spend(1) && is_immediate(analysis, transition) &&
                      analysis.leaves(transition, from);
    return goes ? first_leaf(behaviour, transition.targets.front()) : std::nullopt;
  };
  for (const StateId here : analysis.leaves_of(StateId::Root)) {
    for (const Transition* out : behaviour[here].eventless) {
      if (!analysis.spend(0)) return;
      const auto there = destination(*out, here);
      // Each round trip is found from both of its ends. Report it only from the earlier state.
      if (!there || *there <= here) continue;
      for (const Transition* back : behaviour[*there].eventless) {
        if (destination(*back, *there) == here)
          RoundTrip{analysis, *out, here, *back, *there}.report();
      }
    }
  }
}

}  // namespace statecast::tools
