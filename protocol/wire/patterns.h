// Patterns: records that often come together, which a client is sent once and then by number.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <span>

#include "animation/layer_state.h"
#include "wire/frame_generated.h"

namespace statecast::wire {

/// Patterns are numbered from 1 up to this. Pattern 0 has no records.
inline constexpr std::size_t most_patterns = UINT8_MAX;
/// The most states, the most values and the most tracks of one pattern.
inline constexpr std::size_t most_pattern_records = 8;

/// A pattern's records of one type.
template <typename Record>
class PatternRecords {
 public:
  /// Returns false, and adds nothing, if it is full.
  bool add(const Record& record) {
    if (size_ == records_.size()) return false;
    records_[size_++] = record;
    return true;
  }
  void clear() { size_ = 0; }

  const Record* begin() const { return records_.data(); }
  const Record* end() const { return begin() + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// Generated structs zero their padding, so equal records have equal bytes.
  bool operator==(const PatternRecords& other) const {
    return size_ == other.size_ &&
           (empty() || std::memcmp(begin(), other.begin(), size_ * sizeof(Record)) == 0);
  }

 private:
  std::uint8_t size_ = 0;
  std::array<Record, most_pattern_records> records_{};
};

/// A Pattern outside a buffer, without its number.
struct PatternBody {
  std::int16_t speed = 0;
  PatternRecords<std::uint16_t> states;
  PatternRecords<PatternValue> values;
  PatternRecords<PatternTrack> tracks;

  bool has_records() const { return !states.empty() || !values.empty() || !tracks.empty(); }
  bool operator==(const PatternBody&) const = default;
};

flatbuffers::Offset<Pattern> write_pattern(flatbuffers::FlatBufferBuilder& builder,
                                           std::uint8_t number, const PatternBody& body);
/// Empty if it has too many records.
std::optional<PatternBody> read_pattern(const Pattern& pattern);

/// `track` in a form that other entities and ticks can share, for a layer that was `before` until
/// the track's tick. Empty if `track_of` could not restore it.
std::optional<PatternTrack> to_pattern(const Track& track, const LayerState& before);
/// Empty if the pattern's track cannot follow `before`.
std::optional<Track> track_of(const PatternTrack& track, EntityId entity, Tick tick,
                              const LayerState& before);

}  // namespace statecast::wire
