// Explains an entity's animator: what each layer shows, and why it shows nothing else.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/animator/explain_motion.h"
#include "runtime/animator/explain_transitions.h"

namespace statecast {

struct LayerReport {
  Fixed weight;
  /// The current state, and then those that it is fading in over.
  std::vector<MotionReport> showing;
  /// The transition that began that cross-fade. Null after a `play`, and after an interruption by a
  /// transition of the state that was fading in.
  const AnimatorTransition* fading = nullptr;
  std::vector<AnimatorTransitionReport> candidates;
  /// By state: why it does not show. Empty for one that does.
  std::vector<std::string> reasons;
};

/// A report for each of the entity's layers, whose states are `layers`.
std::vector<LayerReport> explain_layers(const EntityView& self, std::span<const LayerState> layers);

/// Lines for the layer's clips and transitions, and for each of its states that does not show.
std::string describe(const Kind& kind, std::size_t layer, const LayerReport& report);

}  // namespace statecast
