// Selects the transition that one animator layer takes, and resolves it to a state.
#pragma once

#include "runtime/animator/playback.h"

namespace statecast {

/// Called with the condition of the transition that is taken, and of each branch on its way.
using UsedConditions = FunctionRef<void(const CompiledExpression&)>;

class TransitionSelector {
 public:
  /// What keeps an open transition from being taken.
  enum class Hindrance : std::uint8_t { None, Condition, ExitTime, Redundant };

  /// How an open transition stands on some tick.
  struct Judgement {
    const AnimatorTransition* transition = nullptr;
    std::optional<std::uint16_t> source;  ///< Empty for an any-state transition.
    std::uint16_t target = 0;             ///< The state to which its junctions lead.
    Hindrance hindrance = Hindrance::None;
    Tick exit_time_tick;      ///< The first from then on that its exit time allows.
    bool is_stopped = false;  ///< The state that it leaves has a speed of 0.
  };

  TransitionSelector(const EntityView& self, std::size_t layer, const LayerState& state)
      : self_(self), rules_(self.kind().animator_rules.layers[layer]), state_(state) {}

  /// The layer's initial state.
  StateEntry first(UsedConditions used) const;
  /// The transition to take on this tick, if any.
  std::optional<StateEntry> next(UsedConditions used) const;
  /// Wakes the entity when a transition may become possible.
  void plan_sleep(Sleep& sleep) const;
  /// For explanations: the transitions that are open on a later tick, best first.
  std::vector<Judgement> judge(Tick tick) const;

 private:
  struct OpenTransition {
    const AnimatorTransition& transition;
    std::size_t track = 0;  ///< The track whose progress and length it uses.
    std::uint16_t rank = LayerState::unranked;
    bool from_any = false;
  };

  /// Visits the transitions that are open on `tick`, best first, until `visit` returns true.
  template <typename Visit>
  void each_candidate(Tick tick, const Visit& visit) const;
  Hindrance hindrance_to(const OpenTransition& candidate, Tick tick) const;
  /// The first tick from `tick` on which a candidate's exit time lets it be taken.
  Tick exit_time_tick(const OpenTransition& candidate, Tick tick) const;
  /// Whether the candidate has an exit time of 0, and `tick` directly follows its state's entry.
  bool leaves_at_once(const OpenTransition& candidate, Tick tick) const;
  /// Whether `tick` ends a cross-fade during which the candidate's exit time passed untried.
  bool is_overdue(const OpenTransition& candidate, Tick tick) const;
  /// Follows junctions to a state, calling `tested` with each condition and its result.
  template <typename Tested>
  std::uint16_t route(Destination to, Tick tick, const Tested& tested) const;
  std::uint16_t take_route(Destination to, UsedConditions used) const;
  /// Whether an any-state transition is skipped because it leads to what is already playing.
  template <typename Tested>
  bool is_redundant(const OpenTransition& candidate, Tick tick, const Tested& tested) const;
  StateEntry entry_for(const OpenTransition& candidate, UsedConditions used) const;

  const EntityView& self_;
  const LayerRules& rules_;
  const LayerState& state_;
  Tick now_ = self_.now();
};

}  // namespace statecast
