// Encodes and decodes a batch of consecutive ticks, with their commands and hashes.
#pragma once

#include <optional>
#include <vector>

#include "statecast/hash.h"
#include "stored/recording_generated.h"
#include "world/commands.h"
#include "world/snapshot.h"

namespace statecast {

flatbuffers::Offset<stored::Seat> write_seat(flatbuffers::FlatBufferBuilder& builder,
                                             EntityId player, const Seat& seat);
/// Whether the seat's strings are within their size limits.
bool fits(const stored::Seat& seat);

struct TickBatch {
  Tick first;
  std::vector<Hash> hashes;
  std::vector<Command> commands;
  std::vector<std::size_t> ends;  ///< For each tick, one past the last of its commands.

  void add(std::span<const Command> tick_commands, Hash hash);
  /// Empties the batch, which then starts at the tick after its last.
  void advance();
  std::span<const Command> commands_of(std::size_t index) const;

  flatbuffers::Offset<stored::Ticks> write(flatbuffers::FlatBufferBuilder& builder) const;
  /// Returns nothing if the block is inconsistent.
  static std::optional<TickBatch> read(const stored::Ticks& block);
};

}  // namespace statecast
