// Indexes a recording's contents and keyframes, by reading it through without running its game.
#pragma once

#include <optional>

#include "content/sources.h"
#include "recording/blocks.h"

namespace statecast {

struct RecordingIndex {
  struct KeyframeEntry {
    Tick tick;
    BlockPlace place;
    BlockPlace game;  ///< The Start or reload block with this keyframe's version of the game.
  };

  std::uint32_t simulation_version = 0;
  std::uint64_t seed = 0;
  Sources sources;  ///< The last version of the game.
  Tick first;
  Tick last;
  std::vector<KeyframeEntry> keyframes;
  std::vector<Tick> reloads;
  std::vector<Tick> joins;
  std::size_t inputs = 0;
  std::size_t orders = 0;
  bool truncated = false;
  bool is_continued = false;  ///< The session continues in another file.
  std::string damage;         ///< If not empty, the other fields cover only what precedes it.

  /// Not one on `tick` itself, since restoring that would skip the tick's changes.
  std::optional<KeyframeEntry> keyframe_before(Tick tick) const;
};

/// Throws RecordingError if the start of the file is unreadable. Rewinds the stream afterwards.
RecordingIndex read_index(std::istream& recording);

}  // namespace statecast
