// A text file in memory, with an index from byte offsets to lines and columns.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/node.h"

namespace statecast {

/// Offsets are in bytes. An offset past the end counts as the end.
class SourceText {
 public:
  SourceText(std::string text, Place file);

  std::string_view text() const { return text_; }
  std::string_view from(std::size_t offset) const { return text().substr(clamp(offset)); }
  /// Returns zero at the end.
  char at(std::size_t offset) const { return text_[clamp(offset)]; }

  Place place(std::size_t offset) const;
  /// The inverse of `place`.
  std::size_t offset_of(const Place& place) const;
  std::size_t line_start(std::size_t offset) const { return line_starts_[line_index(offset)]; }
  std::size_t bytes_into_line(std::size_t offset) const { return offset - line_start(offset); }

  /// The first offset from `offset` on that does, or does not, hold one of `characters`.
  std::size_t find(std::size_t offset, std::string_view characters) const;
  std::size_t skip(std::size_t offset, std::string_view characters) const;

 private:
  std::size_t clamp(std::size_t offset) const { return std::min(offset, text_.size()); }
  std::size_t line_index(std::size_t offset) const;

  std::string text_;
  Place file_;
  std::vector<std::uint32_t> line_starts_{0};
  /// By offset. Counting on demand would take quadratic time on a file that is all one line.
  std::vector<std::uint32_t> characters_before_{0};
};

}  // namespace statecast
