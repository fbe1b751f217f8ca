// The whole `statecast` command line, for a game's own `main`.
#pragma once

#include "compiler/vocabulary.h"
#include "room/hosting.h"

namespace statecast {

/// Returns the exit status: 0 done; 1 bad input or a failed check; 2 wrong usage.
int run_program(int argc, const char* const* argv,
                const Vocabulary& vocabulary = Vocabulary::standard(), const Hosting& hosting = {});

}  // namespace statecast
