// Explains the transitions of one animator layer: which it takes next, and what holds the others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/behaviour/explain.h"

namespace statecast {

/// How a transition will fare on the next tick, unless a parameter is set first.
struct AnimatorTransitionReport {
  const AnimatorTransition* transition = nullptr;
  std::optional<std::uint16_t> source;  ///< Empty for an any-state transition.
  std::optional<std::uint16_t> target;  ///< Where its junctions lead now. Empty unless it is open.
  std::string verdict;                  ///< "ready", "waits for the trigger Attack"...
  std::vector<TransitionReport::Reading> readings;
  bool is_next = false;  ///< It is the one that will be taken.
};

/// The open transitions in the order of trying, and then those that a cross-fade shuts out. The
/// layer has tracks, and has started.
std::vector<AnimatorTransitionReport> explain_transitions(const EntityView& self, std::size_t layer,
                                                          const LayerState& state);

/// "Rest -> Attack, when Attack". `layer` may be synced.
std::string describe(const Kind& kind, std::size_t layer, const AnimatorTransitionReport& report);

}  // namespace statecast
