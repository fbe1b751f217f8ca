// What a recording holds and where, found by reading it through without running its game.
#pragma once

#include "content/sources.h"
#include "recording/blocks.h"

namespace statecast {

struct Outline {
  struct KeyframeEntry {
    Tick tick;
    BlockPlace place;
    BlockPlace game;  ///< The Start or the reload that it is of.
  };

  std::uint32_t simulation_version = 0;
  std::uint64_t seed = 0;
  Sources sources;  ///< The last version.
  Tick first;
  Tick last;
  std::vector<KeyframeEntry> keyframes;
  std::vector<Tick> reloads;
  std::size_t joins = 0;
  std::size_t inputs = 0;
  std::size_t orders = 0;
  bool truncated = false;
  bool is_continued = false;  ///< In another file.
  std::string damage;         ///< If there is any, the rest is about what comes before it.
};

/// Throws RecordingError if it does not even start as a recording. Leaves the stream at its start.
Outline outline_of(std::istream& recording);

}  // namespace statecast
