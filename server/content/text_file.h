// Text files as editors save them, brought to the one form that the readers know.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "document/diagnostics.h"

namespace statecast {

/// Turns UTF-8 or UTF-16, with or without a byte order mark and with any line ends, into UTF-8
/// with LF. Refuses a file that is empty, over `limits::file_bytes`, binary or otherwise encoded.
std::optional<std::string> decode_text(std::string_view bytes, const Place& file,
                                       Diagnostics& diagnostics);

}  // namespace statecast
