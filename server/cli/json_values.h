// A game's declared values as JSON, for the game page and for a host that reads standard output.
#pragma once

#include "cli/shell.h"
#include "room/hosting.h"

namespace statecast::cli {

/// What a client may say as it joins.
Json join_form(const Game& game);
Json host_event_json(const HostEvent& event);

}  // namespace statecast::cli
