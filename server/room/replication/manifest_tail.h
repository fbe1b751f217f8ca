// Encodes what all of a game's manifests have in common: kinds, animators, tables, level and
// program.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <vector>

#include "statecast/fixed.h"

namespace statecast {

class WireLayout;

/// Written once, as the end of a FlatBuffer.
struct ManifestTail {
  std::vector<std::uint8_t> bytes;
  std::size_t size_without_program = 0;  ///< The program comes first, so it can be left off.
  /// Each is a distance from the end.
  flatbuffers::uoffset_t controls = 0;
  flatbuffers::uoffset_t kinds = 0;
  flatbuffers::uoffset_t events = 0;
  flatbuffers::uoffset_t messages = 0;
  flatbuffers::uoffset_t level = 0;
  flatbuffers::uoffset_t tables = 0;  ///< 0 if there are none.
  flatbuffers::uoffset_t program = 0;

  bool operator==(const ManifestTail&) const = default;
};

ManifestTail write_manifest_tail(const WireLayout& layout);

inline float to_float(Fixed value) { return static_cast<float>(value.to_double()); }

}  // namespace statecast
