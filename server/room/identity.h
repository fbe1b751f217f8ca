// Who a client is, according to its ticket.
#pragma once

#include <cstdint>
#include <string>

#include "statecast/external_values.h"

namespace statecast {

struct Identity {
  std::string user;           ///< Empty if anyone may join. One user has one player.
  NamedArguments parameters;  ///< Join parameters that the client cannot change.
  bool may_join = true;       ///< If not, it may only resume a player whose key it has.
  std::string room;           ///< The room that it may enter.
  std::string room_id;        ///< Distinguishes that room from a later room of the same name.
  /// Those of `parameters` that are from the user's token, as JSON. They go with a traveller.
  std::string token_parameters;
  std::string pass;  ///< The id of the travel pass that it came with, if any.
  bool is_pass_stored = false;
  std::uint32_t spectator = 0;     ///< If not 0, an admin who watches, and takes no seat.
  NamedArguments room_parameters;  ///< Of a spectator's room, for the answer to its join.
};

}  // namespace statecast
