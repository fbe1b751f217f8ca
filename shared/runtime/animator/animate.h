// Runs an entity's animator for one tick.
#pragma once

#include "runtime/behaviour/sleep.h"
#include "runtime/world_interface.h"

namespace statecast {

/// The animator phase, which follows physics: `update_parameters`, and then `advance_layers`.
void animate(EntityRef& self, std::span<LayerState> layers);

/// Each layer takes at most one transition.
void advance_layers(EntityRef& self, std::span<LayerState> layers);

/// Whether the behaviour has asked a layer to play a state on this tick.
inline bool has_play_request(const EntityView& self) {
  return std::ranges::any_of(self.kind().animator_rules.layers, [&](const LayerRules& rules) {
    return rules.play_request && self.word(rules.play_request->state) != 0;
  });
}

/// Adds the animator's root motion to what the activities ask for, in the physics phase.
void add_root_motion(const EntityView& self, std::span<const LayerState> layers,
                     Steering& steering);

/// Returns whether the layers are idle. Until `AnimatorRules::condition_reads` is written or a
/// state is played, all that `advance_layers` would do to idle layers is `Playback::repace`.
bool plan_layer_sleep(const EntityView& self, std::span<LayerState> layers, Sleep& sleep);

/// Requests that a layer enter `state` on this tick, whatever its transitions say. The layer must
/// have a PlayRequest. `fade` is in ticks and `offset` in loops.
void request_play(EntityRef& self, std::size_t layer, std::uint16_t state, Fixed fade,
                  Fixed offset);

/// An entity's float parameters as they are on its tick, for posing.
struct PresentParameters {
  const EntityView& self;

  Fixed operator()(Slot slot) const;
};

}  // namespace statecast
