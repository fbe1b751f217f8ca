// The game that `statecast new` makes.
#pragma once

#include "content/sources.h"

namespace statecast::tools {

/// Its files, with the JSON Schema that they point editors to.
Files starter_game(const Vocabulary& vocabulary);

}  // namespace statecast::tools
