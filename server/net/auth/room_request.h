// Which room a client asks for, and where that turns out to be.
#pragma once

#include <string>
#include <vector>

#include "statecast/external_values.h"

namespace statecast::access {

/// It runs from the start, and is never closed for being empty.
inline constexpr std::string_view main_room = "main";
/// In place of a name: whichever room has a free seat.
inline constexpr std::string_view any_room = "*";

struct RoomRequest {
  std::string room{main_room};
  NamedArguments parameters;          ///< The client's own word.
  NamedArguments trusted_parameters;  ///< Its token's.
  std::string resume_key;             ///< Empty for a new player.
  bool was_redirected = false;        ///< Another node has chosen this one.
};

struct RoomLocation {
  std::string room;
  std::string node;                ///< Its URL, or empty if the room is here.
  std::vector<std::string> nodes;  ///< Where else to ask for it, should this node go.
  std::string room_id;             ///< Of a room that is here.
};

}  // namespace statecast::access
