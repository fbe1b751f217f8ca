// A frame loop for the commands, in place of a game engine's.
#pragma once

#include "statecast/function_ref.h"
#include "statecast/session.h"

namespace statecast::client {

/// Calls `step` with the time since the start, every few milliseconds, until it returns false or
/// SIGINT or SIGTERM arrives.
void run_frames(FunctionRef<bool(Seconds)> step);

}  // namespace statecast::client
