// Which room a client asks for, and where that turns out to be.
#pragma once

#include <string>
#include <vector>

#include "statecast/external_values.h"

namespace statecast::access {

/// The default room. It runs from the start, and is never closed for being empty.
inline constexpr std::string_view main_room = "main";
/// In place of a name: whichever room has a free seat.
inline constexpr std::string_view any_room = "*";

struct RoomRequest {
  std::string room{main_room};
  NamedArguments parameters;          ///< From the client, so not trusted.
  NamedArguments trusted_parameters;  ///< From the client's token, or its travel pass.
  /// Of the room that a traveller leaves. They take the place of the defaults.
  NamedArguments inherited_parameters;
  bool is_sent = false;         ///< A token or a travel pass has chosen the room.
  std::string resume_key;       ///< Empty for a new player.
  bool was_redirected = false;  ///< Another node sent the client here.
};

struct RoomLocation {
  std::string room;
  std::string node;                ///< Its URL, or empty if the room is here.
  std::vector<std::string> nodes;  ///< Other nodes to ask, if this node fails.
  // These are set only if the room is on this node.
  std::string room_id;
  NamedArguments parameters;
};

}  // namespace statecast::access
