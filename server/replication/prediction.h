// What a client that predicts is sent: the script once, and then each change to its player's
// record.
#pragma once

#include "wire/frame_generated.h"
#include "world/world.h"

namespace statecast {

flatbuffers::Offset<wire::Script> write_wire_script(flatbuffers::FlatBufferBuilder& builder,
                                                    const Script& script);

/// Brings `told` up to date, which is empty while the player is not there. Null if it was.
flatbuffers::Offset<wire::Own> write_own(flatbuffers::FlatBufferBuilder& builder,
                                         const World& world, EntityId player,
                                         std::vector<Word>& told);

}  // namespace statecast
