// Checks, as soon as a game has compiled, that its initial entities will fit in memory.
#pragma once

#include "document/diagnostics.h"
#include "model/game.h"

namespace statecast {

/// Reports an error, at the largest group, if the game's spawns and players need more than
/// `available` bytes. Entities that actions may spawn later are not counted.
bool entities_fit_in_memory(const Game& game, std::uint64_t available, Diagnostics& diagnostics);

}  // namespace statecast
