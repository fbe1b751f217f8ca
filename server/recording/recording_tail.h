// Finds the last keyframe of a recording, and the ticks that follow it.
#pragma once

#include <optional>

#include "recording/recording_index.h"

namespace statecast {

struct RecordingTail {
  /// The last whole keyframe at or before `last`.
  std::optional<RecordingIndex::KeyframeEntry> keyframe;
  Tick last;  ///< The tick that was asked for, or the last readable tick if that is earlier.
  bool is_continued = false;  ///< The session continues in another file.
  std::string damage;
};

RecordingTail tail_of(const RecordingIndex& index, Tick until);

/// Decompresses only the blocks after the keyframe and a few others, so it sees no damage in the
/// rest. Returns nothing if it finds no keyframe that says where its game is. Throws RecordingError
/// if damage stops the search. The stream must be at its start.
std::optional<RecordingTail> find_tail(std::istream& recording, Tick until);

}  // namespace statecast
