// The container of a recording: a header, then checksummed, compressed blocks.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace statecast {

inline constexpr std::uint32_t recording_format_version = 1;

/// A recording that cannot be read or written. The message gives the place and the cause.
class RecordingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Takes the next bytes of a recording, or throws RecordingError.
using Sink = std::function<void(std::span<const std::uint8_t>)>;

class BlockWriter {
 public:
  /// Writes the file's header.
  explicit BlockWriter(Sink sink);

  void write(std::span<const std::uint8_t> block);

 private:
  Sink sink_;
  std::vector<std::uint8_t> stored_;
};

class BlockReader {
 public:
  /// Reads the file's header.
  explicit BlockReader(std::istream& input);

  /// The next block, which lasts until the next call. Empty where the file ends, even if that is in
  /// the middle of a block.
  std::span<const std::uint8_t> next();
  /// Whether the last call of `next` found no byte at all.
  bool is_exhausted() const { return offset_ == block_offset_; }

  /// Throws an error about the block that was last asked for.
  [[noreturn]] void damaged(std::string_view cause) const;

 private:
  bool read(std::span<std::uint8_t> bytes);

  std::istream& input_;
  std::uint64_t offset_ = 0;
  std::uint64_t block_offset_ = 0;
  std::uint64_t block_number_ = 0;
  std::vector<std::uint8_t> stored_;
  std::vector<std::uint8_t> block_;
};

}  // namespace statecast
