// Encodes what all of a game's manifests have in common: kinds, animators, level and script.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <vector>

#include "statecast/fixed.h"

namespace statecast {

class WireLayout;

/// Written once, as the end of a FlatBuffer.
struct ManifestTail {
  std::vector<std::uint8_t> bytes;
  std::size_t size_without_script = 0;  ///< The script comes first, so it can be left off.
  /// Each is a distance from the end.
  flatbuffers::uoffset_t controls = 0;
  flatbuffers::uoffset_t kinds = 0;
  flatbuffers::uoffset_t events = 0;
  flatbuffers::uoffset_t messages = 0;
  flatbuffers::uoffset_t level = 0;
  flatbuffers::uoffset_t script = 0;

  bool operator==(const ManifestTail&) const = default;
};

ManifestTail write_manifest_tail(const WireLayout& layout);

inline float to_float(Fixed value) { return static_cast<float>(value.to_double()); }

}  // namespace statecast
