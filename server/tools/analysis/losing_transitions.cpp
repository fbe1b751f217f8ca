// Finds transitions that can never be taken: their condition cannot hold, or others always win.
#include "runtime/behaviour/explain.h"
#include "tools/analysis/behaviour_analysis.h"

namespace statecast::tools {
namespace {

/// Checks one transition against its rivals: the other transitions that a leaf state tries.
class PriorityCheck {
 public:
  PriorityCheck(BehaviourAnalysis& analysis, const Transition& transition, StateId leaf)
      : analysis_(analysis), behaviour_(analysis.behaviour), transition_(transition), leaf_(leaf) {}

  /// The last of the rivals that together always beat the transition. Null if it can be taken.
  const Transition* winner() {
    if (transition_.events.empty()) return winner_on(std::nullopt);
    const Transition* last = nullptr;
    for (const EventId event : transition_.events) {
      if ((last = winner_on(event)) == nullptr) break;
    }
    return last;
  }

 private:
  const Transition* winner_on(std::optional<EventId> event) {
    Disjunction chances = analysis_.conditions.where(transition_);
    bool comes_first = true;
    for (const Transition* rival : behaviour_[leaf_].candidates) {
      comes_first &= rival != &transition_;
      if (!analysis_.spend(1)) break;
      if (rival == &transition_ || !is_reliable(*rival)) continue;
      const auto hears = [&](EventId heard) {
        return event && analysis_.events.matches(heard, *event);
      };
      // Events wait until no eventless transition is left to take.
      const bool precedes = rival->events.empty()
                                ? comes_first || event.has_value()
                                : comes_first && std::ranges::any_of(rival->events, hears);
      if (precedes && opens_in_time(*rival)) {
        analysis_.spend(chances.cases.size());
        chances = conjoin(chances, analysis_.conditions.where(*rival, false));
        if (chances.is_never()) return rival;
      } else if (leaves_sooner(*rival)) {
        return rival;
      }
    }
    return nullptr;
  }

  /// Whether only the rival's event, condition and `after` can stop it from being taken.
  bool is_reliable(const Transition& rival) {
    if (analysis_.holds_back(rival, transition_, leaf_)) return true;
    const auto may_be_active = [&](StateId id) { return behaviour_.coexist(id, leaf_); };
    if (!rival.varying_times.empty() ||
        rival.held_for + rival.every + rival.check_every + rival.cooldown > 0 ||
        rival.once_per_tick || rival.spent_word || (rival.may_yield && !transition_.may_yield) ||
        std::ranges::any_of(rival.unless_active, may_be_active)) {
      return false;
    }
    if (rival.forced || !behaviour_.has_min_times) return true;
    analysis_.spend(behaviour_.states.size());
    for (std::size_t i = 0; i < behaviour_.states.size(); ++i) {
      const auto id = static_cast<StateId>(i);
      if (behaviour_[id].min_time > 0 && may_be_active(id) && analysis_.leaves(rival, id)) {
        return false;
      }
    }
    return true;
  }

  /// A state has been active at least as long as any of its descendants.
  bool is_as_old(const Transition& rival) const {
    return behaviour_.is_within(transition_.source, rival.source);
  }
  bool opens_in_time(const Transition& rival) const {
    return rival.after == 0 || (is_as_old(rival) && rival.after <= earliest());
  }
  bool leaves_sooner(const Transition& rival) const {
    return rival.events.empty() && !rival.when && is_as_old(rival) && rival.after < earliest() &&
           analysis_.leaves(rival, transition_.source);
  }
  Ticks earliest() const {
    return std::max(transition_.after > 0 ? transition_.after : transition_.every,
                    transition_.held_for);
  }

  BehaviourAnalysis& analysis_;
  const Behaviour& behaviour_;
  const Transition& transition_;
  StateId leaf_;
};

std::string_view why_never(const State& state, const CompiledExpression& condition) {
  const auto reads = [&](std::string_view name) {
    return std::ranges::count(condition.named, name, &CompiledExpression::Term::name) > 0;
  };
  const Endings endings = state.activity ? state.activity->endings() : Endings{false, false};
  const bool lacks_success = reads("done") && !endings.success && !state.done_event;
  if (!lacks_success && (!reads("failed") || endings.failure)) {
    return "check its comparisons against each other, and against min and max";
  }
  if (state.activity)
    return lacks_success ? R"(the state's "do" never succeeds)" : R"(the state's "do" never fails)";
  return lacks_success && state.parent == StateId::None
             ? "a final state at the top ends the machine, and nothing is taken after that"
             : R"(the state has no "do" that could end)";
}

void check_transition(BehaviourAnalysis& analysis, const Transition& transition) {
  const Behaviour& behaviour = analysis.behaviour;
  if (analysis.conditions.where(transition).is_never()) {
    // A constant false condition is a deliberate switch, perhaps off for only one variant.
    if (transition.when->constant()) return;
    analysis.never_taken.insert(&transition);
    analysis.diagnostics.warning(
        transition.place,
        R"(this transition is never taken, because "{}" can never be true here; {})",
        transition.when->source, why_never(behaviour[transition.source], *transition.when));
    return;
  }
  if (!analysis.spend(index_of(behaviour[transition.source].end) - index_of(transition.source))) {
    return;
  }
  const Transition* winner = nullptr;
  for (const StateId leaf : analysis.leaves_of(transition.source)) {
    if ((winner = PriorityCheck{analysis, transition, leaf}.winner()) == nullptr) return;
  }
  if (winner == nullptr) return;
  analysis.never_taken.insert(&transition);
  const bool is_sooner =
      winner->events.empty() && !winner->when && winner->after < transition.after;
  analysis.diagnostics.warning(
      transition.place, "this transition can never win: {} always comes first; {}",
      cite(behaviour, *winner),
      is_sooner ? R"(shorten this "after", or give that one a "when")"
                : R"(narrow that one's "when", or give this one a higher "priority")");
}

}  // namespace

void find_losing_transitions(BehaviourAnalysis& analysis) {
  for (const State& state : analysis.behaviour.states) {
    for (const Transition& transition : state.transitions) check_transition(analysis, transition);
  }
}

}  // namespace statecast::tools
