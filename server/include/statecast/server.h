// The C++ API of the server: a program with actions, activities and senses of its own, behaviours
// built in code, and machines without a server. What docs/cpp.md lists is kept stable; whatever
// else these headers declare is not.
#pragma once

#include "cli/program.h"
#include "statecast/machine.h"
