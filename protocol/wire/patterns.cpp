#include "wire/patterns.h"

#include <algorithm>

namespace statecast::wire {
namespace {

template <typename Item, typename Record>
bool read_records(const flatbuffers::Vector<Item>* items, PatternRecords<Record>& records) {
  if (flatbuffers::VectorLength(items) > most_pattern_records) return false;
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(items); ++i) {
    if constexpr (std::is_pointer_v<Item>) {
      records.add(*items->Get(i));
    } else {
      records.add(items->Get(i));
    }
  }
  return true;
}

/// The time in a motion of `length` that has the phase of the layer's track `source` on `tick`.
Word continued_time(const LayerState& layer, std::size_t source, Tick tick, Word length,
                    Timing timing) {
  const statecast::Track& track = layer.tracks()[source];
  const Word reached = saturating_add(track.time.raw(), (tick - layer.since) * track.speed.raw());
  const Word time = multiply_divide(reached, length, track.length.raw());
  const Word clamped = std::clamp<Word>(time, 0, length);
  if (timing == Timing::Clamped || time == clamped) return clamped;
  return wrap(time, length) + (time < 0 ? -length : length);
}

}  // namespace

flatbuffers::Offset<Pattern> write_pattern(flatbuffers::FlatBufferBuilder& builder,
                                           std::uint8_t number, const PatternBody& body) {
  const auto& [speed, states, values, tracks] = body;
  const auto value_vector =
      values.empty() ? 0 : builder.CreateVectorOfStructs(values.begin(), values.size());
  const auto track_vector =
      tracks.empty() ? 0 : builder.CreateVectorOfStructs(tracks.begin(), tracks.size());
  const auto state_vector =
      states.empty() ? 0 : builder.CreateVector(states.begin(), states.size());
  return CreatePattern(builder, number, speed, state_vector, value_vector, track_vector);
}

std::optional<PatternBody> read_pattern(const Pattern& pattern) {
  PatternBody body{.speed = pattern.speed()};
  const bool fits = read_records(pattern.states(), body.states) &&
                    read_records(pattern.values(), body.values) &&
                    read_records(pattern.tracks(), body.tracks);
  return fits ? std::optional{body} : std::nullopt;
}

std::optional<PatternTrack> to_pattern(const Track& track, const LayerState& before) {
  const bool is_entry = track.entered() == track.tick();
  if (!is_entry && Tick{track.entered()} != before.entered) return std::nullopt;
  const auto timed = [&](std::int32_t time, Timing timing, std::uint8_t source) {
    return PatternTrack{time,          track.length(), track.speed(), track.fade(), track.state(),
                        track.layer(), track.index(),  timing,        source,       is_entry};
  };
  const bool starts = is_entry && track.index() == 0;
  for (std::uint8_t source = 0; !starts && source < before.count; ++source) {
    if (before.tracks()[source].state != track.state()) continue;
    for (const Timing timing : {Timing::Looped, Timing::Clamped}) {
      if (continued_time(before, source, Tick{track.tick()}, track.length(), timing) ==
          track.time())
        return timed(0, timing, source);
    }
  }
  return timed(track.time(), Timing::Own, 0);
}

std::optional<Track> track_of(const PatternTrack& track, EntityId entity, Tick tick,
                              const LayerState& before) {
  Word time = track.time();
  if (track.timing() != Timing::Own) {
    if (track.timing() > Timing::MAX || track.source() >= before.count || track.length() <= 0)
      return std::nullopt;
    time = continued_time(before, track.source(), tick, track.length(), track.timing());
  }
  return Track{entity.number,
               tick.number,
               (track.is_entry() ? tick : before.entered).number,
               static_cast<std::int32_t>(time),
               track.length(),
               track.speed(),
               track.fade(),
               track.state(),
               track.layer(),
               track.index()};
}

}  // namespace statecast::wire
