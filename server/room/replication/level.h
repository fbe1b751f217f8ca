// A game's level as the manifest has it.
#pragma once

#include "model/game.h"
#include "wire/manifest_generated.h"

namespace statecast {

/// Made once, since every client that joins gets the same.
class WireLevel {
 public:
  explicit WireLevel(const Game& game);

  flatbuffers::Offset<wire::Level> write(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  const Game& game_;
  std::vector<float> vertices_;
  std::vector<std::uint32_t> triangles_;
  std::vector<std::uint32_t> colours_;
};

}  // namespace statecast
