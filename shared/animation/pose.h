// Samples an animator layer into clips, times and weights, including cross-fade weights. The server
// and clients both use it. A `moment` is a time in fractional ticks.
#pragma once

#include "animation/blend.h"
#include "animation/layer_state.h"

namespace statecast {

struct ClipPose {
  std::uint16_t clip = 0;
  Fixed time;  ///< Ticks from the clip's start, within its length.
  Fixed weight;
  /// The motion's normalised time, from 0 to 1, before any cycle offset or reversal.
  Fixed phase;
  bool has_root_motion = false;  ///< The clip's root path moves the entity.
};

constexpr Fixed moment_of(Tick tick) { return Fixed::from_int(tick.number); }

/// A track's time at `moment`, counting every loop since `LayerState::since`.
Fixed track_time(const LayerState& state, const Track& track, Fixed moment);

/// The cross-fade weight of the track at `index`. A layer's weights sum to exactly 1.
Fixed fade_weight(const LayerState& state, std::size_t index, Fixed moment);

/// Where a clip is, in the units of `Track::time`, when the track is at `time`. The clips of a
/// blend keep in step: each is the same fraction through its own length. Cycle offsets move only
/// clips that loop.
Fixed clip_position(const Clip& clip, const BlendedClip& part, const Track& track, Fixed time);

/// Visits each clip that has any weight. The weights sum to exactly 1, except in direct blends. For
/// a synced layer, `state` is that of `Animator::source_of`.
void pose_layer(const Animator& animator, const Layer& layer, const LayerState& state, Fixed moment,
                Parameters parameters, FunctionRef<void(const ClipPose&)> visit);

}  // namespace statecast
