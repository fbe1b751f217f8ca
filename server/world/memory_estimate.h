// The memory that a world's first entities take, which is known as soon as its game has compiled.
#pragma once

#include "document/diagnostics.h"
#include "model/game.h"

namespace statecast {

/// Reports an error, at the largest of them, if the game's spawns and players need more than
/// `available` bytes. It counts their records, and not what they may spawn.
bool has_room_for_entities(const Game& game, std::uint64_t available, Diagnostics& diagnostics);

}  // namespace statecast
