// Encodes a game's prediction program.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <vector>

#include "statecast/function_ref.h"
#include "wire/program_generated.h"

namespace statecast {

class WireLayout;
struct Table;

/// Gives a table's index in the manifest.
using TableNumbering = FunctionRef<std::uint16_t(const Table&)>;

/// The layout's game must have a program.
flatbuffers::Offset<wire::Program> write_program(flatbuffers::FlatBufferBuilder& builder,
                                                 const WireLayout& layout,
                                                 TableNumbering number_of);

}  // namespace statecast
