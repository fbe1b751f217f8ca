// Writes a game's level for the manifest.
#pragma once

#include "model/game.h"
#include "wire/codec.h"

namespace statecast {

flatbuffers::Offset<wire::Level> write_level(flatbuffers::FlatBufferBuilder& builder,
                                             const Game& game);

}  // namespace statecast
