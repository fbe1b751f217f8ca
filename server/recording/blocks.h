// The container of a recording: a header, then checksummed, compressed blocks.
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

/// What a file starts with.
StoredBytes recording_header();
/// A block as the file has it.
StoredBytes pack_block(std::span<const std::uint8_t> block);

/// Where a block starts in its file.
struct BlockPlace {
  std::uint64_t byte = 0;
  std::uint64_t number = 0;  ///< From 1.
};

class BlockReader {
 public:
  /// Reads the file's header.
  explicit BlockReader(std::istream& input);

  /// The next block, verified, which lasts until the next call. Null where the file ends, even if
  /// that is in the middle of a block.
  const stored::Block* next();
  /// Of that block, unpacked.
  std::span<const std::uint8_t> bytes() const { return block_; }
  /// Whether the last call of `next` found no byte at all.
  bool is_exhausted() const { return offset_ == place_.byte; }
  /// Of the block that was last asked for.
  BlockPlace place() const { return place_; }
  /// Makes that block the next.
  void seek(BlockPlace place);

  /// Throws an error about the block that was last asked for.
  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  bool read(std::span<std::uint8_t> bytes);
  /// In pieces, so that a length which the file does not have takes no memory.
  bool read_payload(std::size_t length);

  std::istream& input_;
  std::uint64_t offset_ = 0;
  BlockPlace place_;
  std::vector<std::uint8_t> stored_;
  std::vector<std::uint8_t> block_;
};

}  // namespace statecast
