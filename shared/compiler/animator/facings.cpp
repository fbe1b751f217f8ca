#include "compiler/animator/facings.h"

#include <algorithm>
#include <tuple>

namespace statecast {
namespace {

constexpr std::size_t facing_count = std::tuple_size_v<ByFacing<bool>>;
constexpr Fixed degrees_per_facing = Fixed::from_int(45);

/// When an entity faces exactly between two versions, the one that ranks lower shows.
auto rank_in_tie(std::size_t facing, const ByFacing<Clip::Version>& drawn) {
  // By facing: the sides first, then the diagonals, and down before up.
  constexpr std::array<int, facing_count> preference{3, 1, 0, 2, 4, 2, 0, 1};
  return std::tuple{preference[facing], !drawn[facing], facing};
}

/// The yaw at which `next` takes over from `previous`.
Fixed yaw_between(std::size_t previous, std::size_t next, const ByFacing<Clip::Version>& drawn,
                  Fixed yaw_tolerance) {
  const auto steps = static_cast<Word>((next + facing_count - previous) % facing_count);
  Fixed yaw = degrees_per_facing * static_cast<Word>(previous) + degrees_per_facing * steps / 2;
  // Keys and pads give yaws that are multiples of 45 degrees, and a client's yaw strays from the
  // server's. So a boundary at such a yaw would make the sprite flicker.
  if (steps % 2 == 0) {
    const Fixed margin = std::min(yaw_tolerance + Fixed::ratio(1, 2), degrees_per_facing / 2);
    yaw += rank_in_tie(previous, drawn) < rank_in_tie(next, drawn) ? margin : -margin;
  }
  return wrap(yaw, full_turn);
}

}  // namespace

std::optional<Facing> facing_named(std::string_view word, Facing side) {
  constexpr std::array<std::array<std::string_view, 5>, facing_count> words{{
      {"down", "south", "s", "front"},
      {"downright", "rightdown", "southeast", "se", "frontright"},
      {"right", "east", "e"},
      {"upright", "rightup", "northeast", "ne", "backright"},
      {"up", "north", "n", "back"},
      {"upleft", "leftup", "northwest", "nw", "backleft"},
      {"left", "west", "w"},
      {"downleft", "leftdown", "southwest", "sw", "frontleft"},
  }};
  if (word == "side") return side;
  for (std::size_t facing = 0; facing < facing_count && !word.empty(); ++facing) {
    if (std::ranges::count(words[facing], word) > 0) return static_cast<Facing>(facing);
  }
  return std::nullopt;
}

std::vector<Clip::Version> versions_by_yaw(const ByFacing<Clip::Version>& drawn,
                                           Fixed yaw_tolerance) {
  std::vector<std::size_t> facings;
  std::vector<Clip::Version> versions;
  for (std::size_t facing = 0; facing < facing_count; ++facing) {
    const auto& opposite = drawn[(facing_count - facing) % facing_count];
    if (!drawn[facing] && !opposite) continue;
    facings.push_back(facing);
    versions.push_back(drawn[facing] ? *drawn[facing] : *opposite);
    versions.back().is_mirrored = !drawn[facing];
  }
  for (std::size_t i = 0; i < versions.size() && versions.size() > 1; ++i) {
    const std::size_t previous = i == 0 ? facings.back() : facings[i - 1];
    versions[i].from_yaw = yaw_between(previous, facings[i], drawn, yaw_tolerance);
  }
  std::ranges::sort(versions, {}, &Clip::Version::from_yaw);
  return versions;
}

}  // namespace statecast
