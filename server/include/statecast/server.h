// Runs the server inside your own program, with your own parts and host callbacks. Link
// statecast::server. docs/cpp.md is the manual.
#pragma once

#include "statecast/hosting.h"
#include "statecast/machine.h"

namespace statecast {

/// Runs the whole `statecast` command line. Returns the exit status: 0 done; 1 bad input or a
/// failed check; 2 wrong usage.
int run_program(int argc, const char* const* argv,
                const Vocabulary& vocabulary = Vocabulary::standard(), const Hosting& hosting = {});

}  // namespace statecast
