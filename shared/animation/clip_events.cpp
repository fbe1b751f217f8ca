#include "animation/clip_events.h"

#include <algorithm>

namespace statecast {

void ClipEvents::on_entry(const LayerState* before, Visit visit) const {
  if (state_.count == 0 || state_.entered != tick_) return;
  // A state that begins less than a tick from its start got that lead from an exit time.
  const Track& track = state_.current();
  const Fixed start = track.speed.raw() < 0 ? Fixed{track.length} : Fixed{};
  const Fixed lead = abs(track.time - start);
  const bool from_start = lead < abs(track.speed);
  const TimeRange begun =
      from_start ? TimeRange{start, lead, true} : TimeRange{track.time, {}, true};
  if (before == nullptr || before->count == 0 || before->current().state != track.state) {
    return fire(track, begun, visit);
  }
  const ClipEvents earlier{animator_, layer_, *before, tick_ - 1, parameters_};
  fire(track, begun, [&](const FiredEvent& event) {
    bool is_repeat = false;
    earlier.fire(before->current(), earlier.next_range(before->current()),
                 [&](const FiredEvent& passed) {
                   is_repeat |= passed.clip == event.clip && passed.event == event.event;
                 });
    if (!is_repeat) visit(event);
  });
}

void ClipEvents::on_next_tick(Visit visit) const {
  for (const Track& track : state_.showing(tick_)) fire(track, next_range(track), visit);
}

Tick ClipEvents::next(FunctionRef<bool(const FiredEvent&)> wanted) const {
  Tick first = Tick::never();
  for (const Track& track : state_.showing(tick_)) {
    const Word step = abs(track.speed).raw();
    if (step == 0) continue;
    const TimeRange ahead{track_time(state_, track, moment_of(tick_)), Fixed::max()};
    scan(track, ahead, [&](const FiredEvent& event, Fixed distance) {
      if (wanted(event)) first = std::min(first, tick_ + ((distance.raw() - 1) / step + 1));
      // After one full loop, a clip has no new events to show.
      return !animator_.clips[event.clip].loops || distance <= Fixed{track.length};
    });
  }
  return first;
}

ClipEvents::TimeRange ClipEvents::next_range(const Track& track) const {
  return {track_time(state_, track, moment_of(tick_)), abs(track.speed)};
}

void ClipEvents::fire(const Track& track, const TimeRange& range, Visit visit) const {
  std::size_t fired = 0;
  scan(track, range, [&](const FiredEvent& event, Fixed /*distance*/) {
    if (++fired > limits::clip_events_per_tick) return false;
    visit(event);
    return true;
  });
}

void ClipEvents::scan(const Track& track, const TimeRange& range,
                      FunctionRef<bool(const FiredEvent&, Fixed)> visit) const {
  const AnimatorState& state = layer_.states[track.state];
  if (state.time || layer_.weight.value(parameters_) <= Fixed{}) return;

  const BlendedClip whole{.shift = state.cycle_offset.value(parameters_)};
  blend_clips(animator_, state.motion, whole, parameters_, [&](const BlendedClip& part) {
    const Clip& clip = animator_.clips[part.clip];
    if (clip.events.empty()) return;
    // Playing backwards is playing a mirror image of the clip forwards.
    const bool mirrored = part.backwards != (track.speed.raw() < 0);
    const auto facing = [&](Fixed position) {
      return mirrored ? track.length - position : position;
    };
    Fixed from = facing(clip_position(clip, part, track, range.from));
    if (clip.loops) from = wrap(from, track.length);

    for (Fixed lap; lap == Fixed{} || clip.loops; lap += track.length) {
      for (std::size_t i = 0; i < clip.events.size(); ++i) {
        const auto index = static_cast<std::uint16_t>(mirrored ? clip.events.size() - 1 - i : i);
        const Fixed mark = facing(scaled(clip.events[index].time, track.length, clip.length));
        const Fixed distance = lap + mark - from;
        if (distance < Fixed{} || (distance == Fixed{} && !range.includes_start)) continue;
        if (distance > range.reach || !visit({part.clip, index, part.weight}, distance)) return;
      }
    }
  });
}

}  // namespace statecast
