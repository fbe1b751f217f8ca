// The server's side of compiling a level: its model and its navmesh.
#pragma once

#include "content/shelf.h"

namespace statecast {

/// What it makes goes on the shelf, so a recording needs neither the model nor another bake.
Workshop make_workshop(Shelf& shelf, Diagnostics& diagnostics);

}  // namespace statecast
