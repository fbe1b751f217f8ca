// Reads and writes a recording's container format: a header, then checksummed, compressed blocks.
#pragma once

#include <cstdint>
#include <istream>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "stored/recording_generated.h"

namespace statecast {

inline constexpr std::uint32_t recording_format_version = 1;

/// A recording that cannot be read or written. The message gives the place and the cause.
class RecordingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using StoredBytes = std::vector<std::uint8_t>;

StoredBytes recording_header();
/// Compresses a block and adds its header, ready to be written to the file.
StoredBytes pack_block(std::span<const std::uint8_t> block);
/// Packs a block whose only field, set by `add`, is `table`. Clears the builder.
template <typename Table>
StoredBytes pack_block(flatbuffers::FlatBufferBuilder& builder,
                       void (stored::BlockBuilder::*add)(flatbuffers::Offset<Table>),
                       flatbuffers::Offset<Table> table) {
  stored::BlockBuilder block{builder};
  (block.*add)(table);
  builder.Finish(block.Finish());
  StoredBytes bytes = pack_block({builder.GetBufferPointer(), builder.GetSize()});
  builder.Clear();
  return bytes;
}

/// Where a block starts in its file.
struct BlockPlace {
  std::uint64_t byte = 0;
  std::uint64_t number = 0;  ///< From 1.
};

class BlockReader {
 public:
  /// Reads the file's header.
  explicit BlockReader(std::istream& input);

  /// Reads and verifies the next block, which is valid until the next call. Returns null at the end
  /// of the file, even if the file ends in the middle of a block.
  const stored::Block* next();
  /// The decompressed bytes of the block that `next` last returned.
  std::span<const std::uint8_t> bytes() const { return block_; }
  /// Whether the last call of `next` found no byte at all.
  bool is_exhausted() const { return offset_ == place_.byte; }
  /// The position of the block that `next` last tried to read.
  BlockPlace place() const { return place_; }
  /// Makes `next` read the block at `place`.
  void seek(BlockPlace place);
  /// The byte at which each block starts, found from the blocks' headers alone. The list ends
  /// before a block that is cut short or has a damaged length. Call `seek` afterwards.
  std::vector<std::uint64_t> find_blocks();

  /// Throws RecordingError about the block that `next` last tried to read.
  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  bool read(std::span<std::uint8_t> bytes);
  /// Reads in pieces, so that a forged length cannot allocate more than the file holds.
  bool read_payload(std::size_t length);

  std::istream& input_;
  std::uint64_t offset_ = 0;
  BlockPlace place_;
  std::vector<std::uint8_t> stored_;
  std::vector<std::uint8_t> block_;
};

}  // namespace statecast
