// Which transition one layer of one entity takes, and the state in which that ends.
#pragma once

#include "runtime/animator/playback.h"

namespace statecast {

/// Sees each condition of the transition that is taken and of the branches on its way.
using UsedConditions = FunctionRef<void(const CompiledExpression&)>;

class Choice {
 public:
  Choice(const EntityView& self, std::size_t layer, const LayerState& state);

  /// How a layer begins.
  Cue first(UsedConditions used) const;
  /// The transition to take on this tick, if any.
  std::optional<Cue> next(UsedConditions used) const;
  /// Wakes the entity when there may be one.
  void plan_sleep(Sleep& sleep) const;

 private:
  struct Candidate {
    const AnimatorTransition& transition;
    std::size_t track = 0;  ///< The one whose progress and length it goes by.
    std::uint16_t rank = LayerState::unranked;
    bool from_any = false;
  };

  /// Visits the transitions that are open on `tick`, best first, until `visit` returns true.
  template <typename Visit>
  void each_candidate(Tick tick, const Visit& visit) const;
  /// The first tick from `tick` on which a candidate's exit time lets it be taken.
  Tick gate(const Candidate& candidate, Tick tick) const;
  /// Whether it has an exit time of 0, and `tick` is the one after its state was entered.
  bool leaves_at_once(const Candidate& candidate, Tick tick) const;
  /// Whether `tick` ends a fade that kept it from being tried when its exit time came.
  bool is_overdue(const Candidate& candidate, Tick tick) const;
  /// Follows junctions to a state, showing `tested` each condition on the way and its result.
  template <typename Tested>
  std::uint16_t route(Destination to, Tick tick, const Tested& tested) const;
  std::uint16_t take_route(Destination to, UsedConditions used) const;
  /// Whether a candidate from any state must pass because it leads to what is already playing.
  template <typename Tested>
  bool is_redundant(const Candidate& candidate, Tick tick, const Tested& tested) const;
  Cue cue_of(const Candidate& candidate, UsedConditions used) const;

  const EntityView& self_;
  const LayerRules& rules_;
  const LayerState& state_;
  Tick now_;
};

}  // namespace statecast
