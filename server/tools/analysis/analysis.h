// Warnings about a game that compiles: what its files say, and cannot have meant.
#pragma once

#include "content/load.h"

namespace statecast::tools {

/// If the content has a subject, only that is analysed, and it may get any event from outside.
void analyse(const Content& content, Diagnostics& diagnostics);

}  // namespace statecast::tools
