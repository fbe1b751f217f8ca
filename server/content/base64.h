// Decodes the base64 that asset files embed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace statecast {

/// White space is skipped, and padding is optional. Empty if the text is not base64.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace statecast
