// Migrates the game files inside a recording that release 0.1 made.
#pragma once

#include "content/sources.h"

namespace statecast {

/// Release 0.1 read UTF-16 without a byte order mark, and recorded such a file as it was. This adds
/// the mark for the byte order that 0.1 chose. Every other file is left unchanged.
void add_missing_byte_order_marks(Files& files);

}  // namespace statecast
