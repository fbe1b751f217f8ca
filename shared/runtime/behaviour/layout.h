// Derives what the interpreter needs from a behaviour's states and transitions. The compiler and a
// predicting client both use it, and so get the same record.
#pragma once

#include "model/behaviour.h"

namespace statecast {

/// The words that a history takes.
Slot history_size(const Behaviour& behaviour, const State& history);

/// Places the headers and frames after the persistent words, orders each state's candidates, and
/// works out what each state waits for.
void lay_out(Behaviour& behaviour);

}  // namespace statecast
