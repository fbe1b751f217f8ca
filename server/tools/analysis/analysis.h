// Analyses a compiled game for unreachable states, flicker and other likely mistakes.
#pragma once

#include "content/load.h"

namespace statecast::tools {

/// If the content has a subject, only that kind is analysed, and any event may come from outside.
void analyse(const Content& content, Diagnostics& diagnostics);

}  // namespace statecast::tools
