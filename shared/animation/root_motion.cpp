#include "animation/root_motion.h"

namespace statecast {
namespace {

Vec3 root_at(const Clip& clip, Fixed time) {
  const auto& keys = clip.root_path;
  const auto next = std::ranges::upper_bound(keys, time, {}, &Clip::RootKey::time);
  if (next == keys.begin()) return next->place;
  const auto& [since, from] = *std::prev(next);
  if (next == keys.end()) return from;
  return from + resized(next->place - from, next->time - since, time - since);
}

/// Where the root is when a track is at `time`. Each loop adds the whole path once more.
Vec3 travelled(const Clip& clip, const BlendedClip& part, const Track& track, Fixed time) {
  const Fixed position = clip_position(clip, part, track, time);
  const Fixed within =
      clip.loops ? wrap(position, track.length) : std::clamp<Fixed>(position, {}, track.length);
  const Word loops = clip.loops ? (position - within).raw() / track.length.raw() : 0;
  return root_at(clip, scaled(within, clip.length, track.length)) +
         (root_at(clip, clip.length) - root_at(clip, {})) * loops;
}

bool moves_the_root(const Layer& layer) {
  return !layer.mask || std::ranges::count(layer.mask->parts, "root") > 0;
}

}  // namespace

Vec3 root_motion(const Animator& animator, std::span<const LayerState> layers, Tick tick,
                 Parameters parameters) {
  const Fixed end = moment_of(tick);
  const Fixed start = end - Fixed::one();
  Vec3 total;
  for (std::size_t i = 0; i < animator.layers.size(); ++i) {
    const Layer& layer = animator.layers[i];
    const LayerState& state = layers[animator.source_of(i)];
    if (!moves_the_root(layer)) continue;
    Vec3 move;
    Fixed covered;  // The rest of the weight is of no motion, and lets earlier layers show.
    for (std::size_t index = 0; index < state.count; ++index) {
      const Track& track = state.tracks()[index];
      const AnimatorState& shown = layer.states[track.state];
      const BlendedClip whole{.weight = fade_weight(state, index, end - Fixed::ratio(1, 2)),
                              .shift = shown.cycle_offset.value(parameters)};
      blend_clips(animator, shown.motion, whole, parameters, [&](const BlendedClip& part) {
        const Clip& clip = animator.clips[part.clip];
        if (!clip.name.empty()) covered += part.weight;
        if (clip.root_path.empty() || shown.time) return;
        const auto at = [&](Fixed moment) {
          return travelled(clip, part, track, track_time(state, track, moment));
        };
        move = move + (at(end) - at(start)) * part.weight;
      });
    }
    const Fixed weight = std::clamp(layer.weight.value(parameters), {}, Fixed::one());
    if (!layer.additive) total = total * std::max(Fixed::one() - weight * covered, Fixed{});
    total = total + move * weight;
  }
  return total;
}

}  // namespace statecast
