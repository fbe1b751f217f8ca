// Decodes a text file into the form that the parsers take: UTF-8 with LF line ends.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/limits.h"
#include "document/diagnostics.h"

namespace statecast {

/// Accepts UTF-8, and UTF-16 or UTF-32 with a byte order mark. Reports an error for a file that is
/// empty, larger than `most_bytes`, binary or in another encoding.
std::optional<std::string> decode_text(std::string_view bytes, const Place& file,
                                       Diagnostics& diagnostics,
                                       std::size_t most_bytes = limits::file_bytes);

}  // namespace statecast
