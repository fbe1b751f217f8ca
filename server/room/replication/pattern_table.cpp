#include "room/replication/pattern_table.h"

#include "statecast/hash.h"

namespace statecast {
namespace {

/// A pattern costs each client more than its records would, so it must promise to come again.
constexpr std::uint16_t sightings_needed = 3;

std::uint32_t hash_of(const wire::PatternBody& pattern) {
  std::uint64_t hash = 1;
  const auto mix = [&](Word word) {
    hash = (hash ^ hash >> 32 ^ static_cast<std::uint64_t>(word)) * golden_step;
  };
  mix(pattern.speed);
  for (const std::uint16_t state : pattern.states) mix(state);
  for (const wire::PatternValue& value : pattern.values) {
    mix(value.value());
    mix(Word{value.rate()} << 16 | value.word());
  }
  for (const wire::PatternTrack& track : pattern.tracks) {
    mix(Word{track.time()} << 32 | track.length());
    mix(Word{track.speed()} << 32 | track.fade());
    mix(Word{track.state()} << 8 | track.layer());
  }
  return static_cast<std::uint32_t>(hash >> 32);
}

}  // namespace

PatternTable::Found PatternTable::find(const wire::PatternBody& pattern, Tick now,
                                       Tick idle_since) {
  const std::uint32_t hash = hash_of(pattern);
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    if (hashes_[i] != hash || entries_[i].pattern != pattern) continue;
    entries_[i].last_used = now;
    return {static_cast<std::uint8_t>(i + 1)};
  }
  if (!has_recurred(hash)) return {};

  std::size_t index = entries_.size();
  if (index < wire::most_patterns) {
    hashes_.emplace_back();
    entries_.emplace_back();
  } else {
    index = next_victim_++ % wire::most_patterns;
    if (entries_[index].last_used >= idle_since) return {};
  }
  hashes_[index] = hash;
  entries_[index] = {now, pattern};
  return {static_cast<std::uint8_t>(index + 1), true};
}

bool PatternTable::has_recurred(std::uint32_t hash) {
  Candidate& candidate = candidates_[hash % candidates_.size()];
  const auto tag = static_cast<std::uint16_t>(hash >> 16);
  if (candidate.tag != tag) candidate = {tag};
  if (candidate.sightings < sightings_needed) ++candidate.sightings;
  return candidate.sightings == sightings_needed;
}

}  // namespace statecast
