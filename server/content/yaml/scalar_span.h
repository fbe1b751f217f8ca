// Finds a part of a scalar's value in the file's text, where it may be escaped or folded over
// lines.
#pragma once

#include <optional>

#include "content/source_text.h"

namespace statecast {

struct TextSpan {
  std::size_t start = 0;
  std::size_t end = 0;
};

/// `scalar` is the place of a node, and `offset` counts the bytes of its value before `part`, but
/// not the blank ones. Empty if the file has something else there.
std::optional<TextSpan> find_in_scalar(const SourceText& source, const Place& scalar,
                                       std::size_t offset, std::string_view part);

}  // namespace statecast
