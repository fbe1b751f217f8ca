// Values and commands that were meant for one version of a game, as another version takes them.
// Everything goes by name.
#pragma once

#include "model/game.h"
#include "world/commands.h"

namespace statecast {

/// The event that `to` would have made of the same name and values.
Event translate(const Event& event, const Game& from, const Game& to);
Command translate(Command command, const Game& from, const Game& to);

}  // namespace statecast
