// Compiles what is on a shelf, with a game around it if it is a lone machine.
#pragma once

#include "content/file_cache.h"
#include "content/load.h"

namespace statecast {

/// `main` is a game, or a machine that gets a game of its own. `guest` is a machine to add to it.
std::optional<Content> compile_files(FileCache& shelf, const std::string& main,
                                     std::span<const Override> overrides,
                                     const Vocabulary& vocabulary, Diagnostics& diagnostics,
                                     std::optional<std::string> guest = {});

}  // namespace statecast
