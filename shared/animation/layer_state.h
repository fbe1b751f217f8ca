// What one animator layer of one entity is playing. It is a function of time, so it changes only
// when a state is entered or changes its speed or length.
#pragma once

#include <array>
#include <span>

#include "core/limits.h"
#include "statecast/ids.h"

namespace statecast {

/// One state that a layer is playing. `time`, `length` and `speed` are in ticks of the motion at
/// normal speed. For a motion longer than `limits::track_ticks`, all three are scaled down alike.
struct Track {
  Fixed32 time;    ///< At `LayerState::since`. At most one loop outside the motion.
  Fixed32 length;  ///< The length of one loop at the present blend; above zero.
  Fixed32 speed;   ///< Added to the time on each tick.
  std::uint16_t state = 0;
  std::uint16_t share = 0;  ///< Its weight in the pose that is fading out, as a raw Fixed.

  bool operator==(const Track&) const = default;
};

/// Which states' transitions may interrupt a cross-fade. Any-state transitions always may.
enum class Interruption : std::uint8_t {
  None,
  Source,
  Destination,
  SourceThenDestination,
  DestinationThenSource,
};

/// A layer from tick `since` until its next change. The first track is the current state, which
/// fades in over the others. The second is the cross-fade's source, even after an interruption.
/// `fade_weight` in pose.h computes each track's weight.
struct LayerState {
  static constexpr std::uint16_t unranked = UINT16_MAX;

  std::array<Track, limits::tracks> storage;
  Tick since;
  Tick entered;  ///< When the current state, and its fade, began.
  Fixed32 fade;  ///< The cross-fade's duration, in ticks.
  std::uint8_t count = 0;

  // The rest decides transitions, and clients are not told it.

  Interruption interruption : 7 = Interruption::None;
  bool ordered : 1 = false;  ///< Only transitions up to `rank` may interrupt.
  /// The index of the fade's transition, counting any-state transitions and then the source's.
  std::uint16_t rank = unranked;
  /// How far the first two tracks have run by `since`. See runtime/animator/progress.h.
  std::array<Word, 2> progress{};

  std::span<Track> tracks() { return {storage.data(), count}; }
  std::span<const Track> tracks() const { return {storage.data(), count}; }
  const Track& current() const { return storage.front(); }

  /// The first tick on which the current state plays alone.
  Tick fade_end() const { return entered + Fixed{fade}.ceil(); }
  bool is_fading(Tick tick) const { return count > 1 && tick < fade_end(); }
  /// The tracks that have any weight on `tick`.
  std::span<const Track> showing(Tick tick) const {
    return count > 1 && !is_fading(tick) ? tracks().first(1) : tracks();
  }

  bool operator==(const LayerState&) const = default;
};

}  // namespace statecast
