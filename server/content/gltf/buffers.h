// The binary data of a glTF file: its buffers and buffer views, read and decompressed on demand.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "content/gltf/file.h"

namespace statecast::gltf {

/// What it gives lasts as long as it does. All of that counts towards `limits::asset_bytes`, so
/// that a small file cannot ask for much memory.
class Buffers {
 public:
  explicit Buffers(const File& file) : file_(file) {}

  const File& file() const { return file_; }

  /// The bytes of the buffer view whose index `reference` holds.
  std::string_view view(const Value& reference);
  /// The bytes that the "uri" of a buffer or an image stands for.
  std::string_view resource(const Value& uri);

  /// Zeros.
  std::span<char> allocate(std::size_t size);
  /// For memory that a decoder is about to take, and will give back.
  void check_memory_limit(std::size_t size) const;

 private:
  std::string_view buffer(const Value& reference);
  /// Of the buffer that `range` names, from its "byteOffset" for its "byteLength".
  std::string_view slice(const Value& range);
  std::string& store(std::string bytes);

  const File& file_;
  std::deque<std::string> storage_;
  std::size_t stored_bytes_ = 0;
  std::map<std::size_t, std::string_view> buffers_;
  std::map<std::size_t, std::string_view> decompressed_views_;
};

}  // namespace statecast::gltf
