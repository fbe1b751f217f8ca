// What the compiler needs of a sprite sheet: how long its frames last, and its tags.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "document/node.h"

namespace statecast {

struct SpriteSheet {
  /// A named run of frames.
  struct Tag {
    std::string name;  ///< Unique in its sheet.
    std::uint32_t from = 0;
    std::uint32_t to = 0;  ///< At least `from`, and included.
    bool is_reversed = false;
    bool is_ping_pong = false;
    std::uint16_t repeat = 0;  ///< Passes from one end to the other. Zero is for ever.
  };

  std::string url;                       ///< The path from which clients fetch it.
  std::vector<std::uint16_t> durations;  ///< Milliseconds. There is at least one, and none is zero.
  std::vector<Tag> tags;
};

/// Gives the sheet that `reference` names, or reports why not and gives null. The sheet must last
/// for the whole compilation.
using SpriteSheets = std::function<const SpriteSheet*(const Node& reference)>;

}  // namespace statecast
