// Compiles a manifest's script into a game that can predict the player.
#pragma once

#include <memory>

#include "model/game.h"
#include "wire/manifest_generated.h"

namespace statecast::client {

/// Null if there is no script, or if this client would not run it exactly as the server does.
std::unique_ptr<const Game> read_script(const wire::Manifest& manifest);

}  // namespace statecast::client
