#include "wire/short_forms.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>

namespace statecast::wire {
namespace {

// Entities are hashed into this many buckets. A collision only costs a short form.
constexpr std::size_t buckets = 256;

template <typename Record>
std::size_t bucket_of(const Record& record) {
  return record.entity() % buckets;
}

/// Finds an entity's record in a list, with one candidate for each bucket.
template <typename Record>
class Finder {
 public:
  explicit Finder(const std::vector<Record>& records) : records_(records) {}

  /// Makes a record its bucket's candidate, unless the bucket has been taken or closed.
  void offer(std::size_t index) {
    const std::size_t bucket = bucket_of(records_[index]);
    if (is_taken_[bucket]) return;
    is_taken_[bucket] = is_open_[bucket] = true;
    indices_[bucket] = static_cast<std::uint32_t>(index);
  }

  /// Returns the candidate's index if it has the same entity as `other`. Closes the bucket.
  template <typename Other>
  std::optional<std::size_t> claim(const Other& other) {
    const std::size_t bucket = bucket_of(other);
    const bool is_found = is_open_[bucket] && records_[indices_[bucket]].entity() == other.entity();
    is_taken_[bucket] = true;
    is_open_[bucket] = false;
    return is_found ? std::optional{std::size_t{indices_[bucket]}} : std::nullopt;
  }

 private:
  const std::vector<Record>& records_;
  std::bitset<buckets> is_taken_;
  std::bitset<buckets> is_open_;
  std::array<std::uint32_t, buckets> indices_;  ///< Valid only for open buckets.
};

/// Calls `is_taken` on each record from last to first, and removes the records that it takes.
template <typename Record, typename IsTaken>
void take_backwards(std::vector<Record>& records, const IsTaken& is_taken) {
  auto kept = records.end();
  for (auto record = records.end(); record != records.begin();) {
    if (!is_taken(*--record)) *--kept = *record;
  }
  records.erase(records.begin(), kept);
}

template <typename Record>
bool is_recent(const Record& record, Tick now) {
  return now.number - record.tick() <= UINT8_MAX;
}

template <typename Record>
std::uint8_t age_of(const Record& record, Tick now) {
  return static_cast<std::uint8_t>(now.number - record.tick());
}

Stride stride_of(const Movement& movement, std::uint16_t state, Tick now) {
  return {movement.entity(),
          movement.x(),
          movement.z(),
          static_cast<std::int16_t>(movement.y()),
          movement.velocity_x(),
          movement.velocity_y(),
          movement.velocity_z(),
          movement.yaw(),
          static_cast<std::uint8_t>(state),
          age_of(movement, now)};
}

}  // namespace

void shorten(std::vector<Movement>& movements, std::vector<StateEntry>& states, Tick now,
             std::vector<Stride>& strides) {
  strides.clear();
  std::bitset<buckets> has_later_long;
  Finder last_strides{strides};
  take_backwards(movements, [&](const Movement& movement) {
    if (has_later_long[bucket_of(movement)] || movement.yaw_rate() != 0 || movement.teleported() ||
        !std::in_range<std::int16_t>(movement.y()) || !is_recent(movement, now)) {
      has_later_long[bucket_of(movement)] = true;
      return false;
    }
    strides.push_back(stride_of(movement, 0, now));
    last_strides.offer(strides.size() - 1);
    return true;
  });

  // Only an entity's last state entry can be merged, so its other entries still come first.
  take_backwards(states, [&](const StateEntry& entry) {
    const auto index = last_strides.claim(entry);
    if (!index || entry.state() > UINT8_MAX || entry.is_exit()) return false;
    const Movement movement = movement_of(strides[*index], now);
    if (movement.tick() != entry.tick()) return false;
    strides[*index] = stride_of(movement, entry.state(), now);
    return true;
  });
  std::ranges::reverse(strides);
}

void shorten(std::vector<Track>& tracks, std::vector<Value>& values, std::span<const Enter> enters,
             Tick now, std::vector<Pace>& paces) {
  paces.clear();
  if (tracks.empty()) return;
  Finder last_values{values};
  for (const Enter& enter : enters) last_values.claim(enter);
  for (std::size_t i = values.size(); i-- > 0;) last_values.offer(i);

  take_backwards(tracks, [&](const Track& track) {
    const auto index = last_values.claim(track);
    if (!index || track.index() != 0 || track.entered() >= track.tick() ||
        track.speed() != Fixed::scale || !is_recent(track, now))
      return false;
    Value& value = values[*index];
    if (value.tick() != track.tick() || value.rate() != 0 || value.has_fractions() ||
        !std::in_range<std::int32_t>(value.value()))
      return false;
    paces.emplace_back(track.entity(), static_cast<std::int32_t>(value.value()), track.time(),
                       track.length(), value.word(), track.layer(), age_of(track, now));
    value = {};
    return true;
  });
  std::erase_if(values, [](const Value& value) { return value.entity() == 0; });
  std::ranges::reverse(paces);
}

Movement movement_of(const Stride& stride, Tick now) {
  return {stride.entity(),
          now.number - stride.age(),
          stride.x(),
          stride.y(),
          stride.z(),
          stride.velocity_x(),
          stride.velocity_y(),
          stride.velocity_z(),
          stride.yaw(),
          0,
          false};
}

StateEntry entry_of(const Stride& stride, Tick now) {
  return {stride.entity(), now.number - stride.age(), stride.state(), false};
}

Value value_of(const Pace& pace, Tick now) {
  return {pace.entity(), now.number - pace.age(), pace.value(), 0, pace.word(), false};
}

Track track_of(const Pace& pace, Tick now, std::uint16_t state, Tick entered, Fixed32 fade) {
  return {pace.entity(),  now.number - pace.age(),
          entered.number, pace.time(),
          pace.length(),  Fixed::scale,
          fade.raw(),     state,
          pace.layer(),   0};
}

}  // namespace statecast::wire
