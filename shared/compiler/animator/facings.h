// The eight facings of a clip: the words for them, and the yaws at which each version shows.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "animation/animator.h"

namespace statecast {

/// On the screen, by rising yaw, 45 degrees apart. This is also the order of `grammar::facing`.
enum class Facing : std::uint8_t { Down, DownRight, Right, UpRight, Up, UpLeft, Left, DownLeft };

template <typename Item>
using ByFacing = std::array<std::optional<Item>, 8>;

/// What an artist means by a word such as "left", "north" or "downright", in lower case. The word
/// "side" means `side`.
std::optional<Facing> facing_named(std::string_view word, Facing side);

/// Mirrors the versions that have no opposite, and gives each the yaws that are nearest to it.
std::vector<Clip::Version> versions_by_yaw(const ByFacing<Clip::Version>& drawn,
                                           Fixed yaw_tolerance);

}  // namespace statecast
