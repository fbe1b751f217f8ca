// The timing of a sprite sheet's frames: when each starts in a clip, and which one shows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "statecast/fixed.h"

namespace statecast {

/// The frames that a clip plays. It goes from `first` to `last`, which may be the lower, and then
/// starts again, until it has played `count` frames.
struct FrameSequence {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint32_t count = 0;
  bool ping_pong = false;  ///< It turns round at each end, and does not repeat the frame there.

  /// The sheet's index of the frame that follows `played` others.
  std::uint32_t frame_after(Word played) const;
};

/// How long each frame of a sheet lasts, in milliseconds.
class FrameTimes {
 public:
  FrameTimes() = default;
  explicit FrameTimes(std::span<const std::uint16_t> durations);

  std::size_t size() const { return ends_.size(); }
  std::vector<std::uint16_t> durations() const;

  /// How long the first `played` frames of a sequence last.
  Word duration(const FrameSequence& sequence, Word played) const;
  Word duration(const FrameSequence& sequence) const { return duration(sequence, sequence.count); }
  /// The sheet's index of the frame that shows at `time`, if the sequence is stretched to `length`.
  /// A frame shows from the very moment at which it starts.
  std::uint32_t frame_at(const FrameSequence& sequence, Fixed time, Fixed length) const;

 private:
  Word start_of(Word frame) const;

  std::vector<Word> ends_;
};

}  // namespace statecast
