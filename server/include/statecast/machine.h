// Machines without a server: from files or built in code, with parts of your own. Link
// statecast::machine. What docs/cpp.md lists is kept stable; whatever else these headers declare is
// not.
#pragma once

#include "compiler/arguments.h"
#include "embedded/chart.h"
#include "embedded/machine.h"
