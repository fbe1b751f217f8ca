// What is fixed when a room first opens, and stays with it from node to node.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "statecast/external_values.h"

namespace statecast::rooms {

struct RoomSpec {
  /// With an id at random, and a secret seed unless one is given.
  static RoomSpec draw(std::string name, NamedArguments parameters = {},
                       std::optional<std::uint64_t> seed = std::nullopt);

  /// A replay of a live room's session so far, which only admins can reach.
  static RoomSpec rewind_of(const RoomSpec& live);

  std::string name;
  std::string id;  ///< Distinguishes it from other rooms that have had the name.
  std::uint64_t seed = 0;
  NamedArguments parameters;  ///< As asked for, without the defaults.
  bool is_rewind = false;
};

/// Eight letters and digits that nobody could mistake for one another.
std::string random_name();
/// A room's name is also safe in a file name, a URL and an etcd key.
bool is_room_name(std::string_view name);
/// An unlisted room can be found only by its name.
inline bool is_listed(std::string_view name) { return !name.starts_with('_'); }

}  // namespace statecast::rooms
