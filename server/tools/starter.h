// Holds the starter game that `statecast new` writes.
#pragma once

#include "content/sources.h"

namespace statecast::tools {

/// The game's files, with the JSON Schema that they point editors to.
Files starter_game(const Vocabulary& vocabulary);

}  // namespace statecast::tools
