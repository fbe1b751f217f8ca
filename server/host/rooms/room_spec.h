// What is settled as a room first opens, and stays with it from node to node.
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

  std::string name;
  std::string id;  ///< Tells it from every other room that has had the name.
  std::uint64_t seed = 0;
  NamedArguments parameters;  ///< Those that were asked for.
};

/// Eight letters and digits that nobody could mistake for one another.
std::string random_name();
/// It is also fit for a file, a URL and a key of etcd.
bool is_room_name(std::string_view name);
/// Only those who know the name of an unlisted room find it.
inline bool is_listed(std::string_view name) { return !name.starts_with('_'); }

}  // namespace statecast::rooms
