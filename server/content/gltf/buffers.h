// Reads and decompresses a glTF file's buffers and buffer views on demand.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "content/gltf/file.h"

namespace statecast::gltf {

/// Owns the bytes that it returns. They all count towards `limits::asset_bytes`, so that a small
/// file cannot demand much memory.
class Buffers {
 public:
  explicit Buffers(const File& file) : file_(file) {}

  const File& file() const { return file_; }

  /// The bytes of the buffer view whose index `reference` holds.
  std::string_view view(const Value& reference);
  /// The bytes that the "uri" of a buffer or an image stands for.
  std::string_view resource(const Value& uri);

  /// Returns zeroed bytes.
  std::span<char> allocate(std::size_t size);
  /// Fails unless `size` more bytes fit in the limit. Decoders call it for their temporary memory.
  void check_memory_limit(std::size_t size) const;

 private:
  std::string_view buffer(const Value& reference);
  /// The bytes that `range` selects with its "buffer", "byteOffset" and "byteLength".
  std::string_view slice(const Value& range);
  std::string& store(std::string bytes);

  const File& file_;
  std::deque<std::string> storage_;
  std::size_t stored_bytes_ = 0;
  std::map<std::size_t, std::string_view> buffers_;
  std::map<std::size_t, std::string_view> decompressed_views_;
};

}  // namespace statecast::gltf
