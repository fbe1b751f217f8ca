// What a client that predicts is sent: the script once, and then each change to its player's
// record.
#pragma once

#include "wire/frame_generated.h"
#include "world/world.h"

namespace statecast {

flatbuffers::Offset<wire::Script> write_wire_script(flatbuffers::FlatBufferBuilder& builder,
                                                    const Script& script);

class OwnWriter {
 public:
  /// Brings `sent` up to date, which is empty while the player is not there. Null if it was.
  flatbuffers::Offset<wire::Own> write(flatbuffers::FlatBufferBuilder& builder, const World& world,
                                       EntityId player, std::vector<Word>& sent);

 private:
  // Only their memory lasts from one call to the next.
  std::vector<LayerState> layers_;
  std::vector<Word> words_;
  std::vector<wire::OwnWord> changed_;
};

}  // namespace statecast
