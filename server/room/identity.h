// Who a client is, as far as whoever let it in will vouch.
#pragma once

#include <string>

#include "statecast/external_values.h"

namespace statecast {

struct Identity {
  std::string user;           ///< Empty if anyone may join. One user has one player.
  NamedArguments parameters;  ///< Join parameters that the client cannot change.
  bool may_join = true;       ///< If not, it may only resume a player whose key it has.
  std::string room;           ///< The one that it is let into.
  std::string room_id;        ///< Tells that room from a later one of the same name.
};

}  // namespace statecast
