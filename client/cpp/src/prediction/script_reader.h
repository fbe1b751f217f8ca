// From a manifest's script to a game that runs the players.
#pragma once

#include <memory>

#include "model/game.h"
#include "wire/manifest_generated.h"

namespace statecast::client {

/// Null if there is none, or this client would not run it as the server does.
std::unique_ptr<const Game> read_script(const wire::Manifest& manifest);

}  // namespace statecast::client
