// Encodes a game's prediction program.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <vector>

#include "wire/program_generated.h"

namespace statecast {

class WireLayout;

/// The layout's game must have a program.
flatbuffers::Offset<wire::Program> write_program(flatbuffers::FlatBufferBuilder& builder,
                                                 const WireLayout& layout);

}  // namespace statecast
