// Plays one animator layer: starts a state and its cross-fade, and updates each track's speed and
// length. animation/pose.h computes the cross-fade's weights.
#pragma once

#include "runtime/animator/animate.h"

namespace statecast {

/// How a layer enters a state.
struct StateEntry {
  std::uint16_t state = 0;
  Fixed fade;    ///< Ticks.
  Fixed offset;  ///< Loops to skip.
  Fixed lead;    ///< The fraction of a tick for which it has already played.
  std::uint16_t rank = LayerState::unranked;
  const AnimatorTransition* by = nullptr;  ///< Null for the first state, and for `play`.
};

class Playback {
 public:
  Playback(const EntityView& self, std::size_t layer, LayerState& state)
      : self_(self), index_(layer), state_(state) {}

  /// The layer once the new state has begun to fade in over whatever is showing.
  LayerState started(const StateEntry& entry) const;
  /// Gives the tracks the lengths and speeds that the parameters now give. Returns whether any has
  /// changed.
  bool repace();
  /// Wakes the entity when a speed may change by itself.
  void plan_sleep(Sleep& sleep) const;

  /// The ticks that one loop of a track takes. A stopped track counts at normal speed.
  static Fixed loop_ticks(const Track& track);

 private:
  /// A track of `state` at its start, with its length and speed on `tick`.
  Track paced(std::uint16_t state, Tick tick) const;
  Fixed length_of(const Layer& layer, std::uint16_t state) const;
  /// `next`, starting on this tick at the same normalised time as `track`.
  Track retimed(const Track& track, Track next) const;
  void set_time(Track& track, Fixed time) const;
  void keep_fading_tracks(LayerState& next) const;

  const EntityView& self_;
  std::size_t index_;
  LayerState& state_;
  const Animator& animator_ = self_.kind().animator;
  const Layer& layer_ = animator_.layers[index_];
  const LayerRules& rules_ = self_.kind().animator_rules.layers[index_];
  Tick now_ = self_.now();
};

}  // namespace statecast
