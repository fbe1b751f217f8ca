#include "animation/pose.h"

#include <algorithm>

namespace statecast {

Fixed track_time(const LayerState& state, const Track& track, Fixed moment) {
  return track.time + (moment - moment_of(state.since)) * track.speed;
}

Fixed fade_weight(const LayerState& state, std::size_t index, Fixed moment) {
  const Fixed remaining = moment_of(state.entered) + state.fade - moment;
  const bool fading = state.count > 1 && remaining > Fixed{};
  const Fixed fading_out = fading ? std::min(remaining / state.fade, Fixed::one()) : Fixed{};
  if (index == 0) return Fixed::one() - fading_out;  // Track 0 is the state that fades in.

  // Rounding running totals, rather than each share, keeps the sum exact.
  Fixed sum_before;
  for (const Track& track : state.tracks().subspan(1, index - 1)) {
    sum_before += Fixed::from_raw(track.share);
  }
  const Fixed sum_after = sum_before + Fixed::from_raw(state.tracks()[index].share);
  return fading_out * sum_after - fading_out * sum_before;
}

Fixed clip_position(const Clip& clip, const BlendedClip& part, const Track& track, Fixed time) {
  if (!clip.loops) return part.backwards ? track.length - time : time;
  return (part.backwards ? -time : time) + part.shift * track.length;
}

void pose_layer(const Animator& animator, const Layer& layer, const LayerState& state, Fixed moment,
                Parameters parameters, FunctionRef<void(const ClipPose&)> visit) {
  for (std::size_t index = 0; index < state.count; ++index) {
    const Track& track = state.tracks()[index];
    const AnimatorState& shown = layer.states[track.state];
    const Fixed time = shown.time ? shown.time->value(parameters) * track.length
                                  : track_time(state, track, moment);
    const BlendedClip whole{.weight = fade_weight(state, index, moment),
                            .shift = shown.cycle_offset.value(parameters)};
    blend_clips(animator, shown.motion, whole, parameters, [&](const BlendedClip& part) {
      const Clip& clip = animator.clips[part.clip];
      const auto within = [&](Fixed position) {
        return clip.loops ? wrap(position, track.length)
                          : std::clamp<Fixed>(position, {}, track.length);
      };
      const Fixed position = within(clip_position(clip, part, track, time));
      visit({part.clip, scaled(position, clip.length, track.length), part.weight,
             within(time) / track.length, !clip.root_path.empty() && !shown.time});
    });
  }
}

}  // namespace statecast
