// For a hot reload: converts events and commands from one version of a game to another, by name.
#pragma once

#include "model/game.h"
#include "world/commands.h"

namespace statecast {

/// The event that `to` would have made of the same name and values.
Event translate(const Event& event, const Game& from, const Game& to);
Command translate(Command command, const Game& from, const Game& to);

}  // namespace statecast
