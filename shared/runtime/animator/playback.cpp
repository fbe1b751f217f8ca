#include "runtime/animator/playback.h"

#include "animation/pose.h"
#include "runtime/animator/parameters.h"
#include "runtime/animator/progress.h"

namespace statecast {

namespace {

bool have_one_pace(const Track& a, const Track& b) {
  return a.length == b.length && a.speed == b.speed;
}

}  // namespace

LayerState Playback::started(const StateEntry& entry) const {
  LayerState next{.since = now_, .entered = now_, .count = 1};
  Track& track = next.storage[0] = paced(entry.state, now_);
  const Fixed lead = entry.lead * abs(track.speed);
  const Fixed skipped = entry.offset * track.length + lead;
  set_time(track, track.speed.raw() < 0 ? track.length - skipped : skipped);
  next.progress[0] =
      saturating_add(Progress::of_loops(entry.offset), Progress::of_time(lead, track.length));
  if (entry.fade <= Fixed{} || state_.count == 0) return next;

  next.fade = std::min(entry.fade, Fixed::from_int(limits::fade_ticks));
  next.interruption = entry.by != nullptr ? entry.by->interruption : Interruption::None;
  next.ordered = entry.by != nullptr && entry.by->ordered;
  next.rank = entry.rank;
  keep_fading_tracks(next);
  return next;
}

void Playback::keep_fading_tracks(LayerState& next) const {
  const auto showing = state_.showing(now_);
  std::array<Track, limits::tracks> old{};
  for (std::size_t i = 0; i < showing.size(); ++i) {
    old[i] = retimed(showing[i], paced(showing[i].state, now_));
    old[i].share = static_cast<std::uint16_t>(fade_weight(state_, i, moment_of(now_)).raw());
  }
  const std::size_t source = showing.size() > 1 ? 1 : 0;
  std::swap(old[0], old[source]);
  next.progress[1] = Progress{state_, source}.at(now_);

  // If the tracks do not all fit, the weakest gives its weight to another track of its state or,
  // failing that, to the strongest.
  const auto others = std::span{old}.subspan(1);
  Track& faintest = *std::ranges::min_element(others, {}, &Track::share);
  const std::uint16_t spare = std::exchange(faintest.share, 0);
  std::ranges::max_element(old, {}, [&](const Track& track) {
    return std::pair{track.share > 0 && track.state == faintest.state, track.share};
  })->share += spare;

  next.storage[next.count++] = old[0];
  for (const Track& track : others) {
    if (track.share > 0) next.storage[next.count++] = track;
  }
}

bool Playback::repace() {
  const auto showing = state_.showing(now_);
  std::array<Track, limits::tracks> tracks;
  bool is_steady = true;
  for (std::size_t i = 0; i < showing.size(); ++i) {
    tracks[i] = paced(showing[i].state, now_);
    is_steady &= have_one_pace(tracks[i], showing[i]);
  }
  if (is_steady) return false;

  for (std::size_t i = 0; i < showing.size(); ++i) tracks[i] = retimed(showing[i], tracks[i]);
  state_.progress = {Progress{state_, 0}.at(now_),
                     showing.size() > 1 ? Progress{state_, 1}.at(now_) : 0};
  state_.storage = tracks;
  state_.count = static_cast<std::uint8_t>(showing.size());
  state_.since = now_;
  return true;
}

void Playback::plan_sleep(Sleep& sleep) const {
  const Tick next = now_ + 1;
  for (const Track& track : state_.showing(next)) {
    const auto& speed = rules_.states[track.state].varying_speed;
    if (!speed) continue;
    if (!have_one_pace(track, paced(track.state, next))) sleep.no_later_than(next);
    sleep.watch_for_change(self_, *speed, next);
  }
}

Fixed Playback::loop_ticks(const Track& track) {
  return track.speed.raw() == 0 ? Fixed{track.length} : track.length / abs(track.speed);
}

Track Playback::paced(std::uint16_t state, Tick tick) const {
  Fixed length = length_of(layer_, state);
  for (const std::uint8_t index : rules_.timed_by) {
    const Layer& synced = animator_.layers[index];
    length += (length_of(synced, state) - length) * synced.weight.value(SettledParameters{self_});
  }
  length = std::max(length, Fixed::from_raw(1));

  const StateRules& rules = rules_.states[state];
  constexpr Fixed fastest = Fixed::from_int(limits::clip_speed);
  Fixed speed = rules.speed;
  if (rules.varying_speed) {
    speed = Fixed::from_raw(rules.varying_speed->evaluate(self_, tick));
    speed = std::clamp(speed, -fastest, fastest);
  }
  constexpr Fixed longest = Fixed::from_int(limits::track_ticks);
  if (length > longest) {
    // Rounding the speed first, and towards zero, keeps the ratio of the two exact.
    const Fixed slower = Fixed::from_raw(speed.raw() * longest.raw() / length.raw());
    length = slower == Fixed{} ? longest : scaled(length, slower, speed);
    speed = slower;
  }
  return {.length = length, .speed = speed, .state = state};
}

Fixed Playback::length_of(const Layer& layer, std::uint16_t state) const {
  // A motion with no length, such as a single pose, lasts a second.
  const Fixed second = Fixed::from_int(self_.game().settings.tick_rate);
  // A blend at once takes the length for a damped parameter's goal. If it followed the damping,
  // every tick of that would wake the entity and send clients a track.
  return blended_length(animator_, layer.states[state].motion, SettledParameters{self_}, second);
}

Track Playback::retimed(const Track& track, Track next) const {
  next.share = track.share;
  set_time(next, scaled(track_time(state_, track, moment_of(now_)), next.length, track.length));
  return next;
}

void Playback::set_time(Track& track, Fixed time) const {
  const Fixed length = track.length;
  const Fixed held = std::clamp(time, {}, length);
  if (!rules_.states[track.state].loops || time == held) {
    track.time = held;
  } else {
    // Whole loops are dropped, but a clip of the blend that does not loop must stay at its end.
    track.time = wrap(time, length) + (time < Fixed{} ? -length : length);
  }
}

}  // namespace statecast
