// Base64 encoding and strict decoding.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace statecast::access {

/// With padding.
std::string to_base64(std::string_view bytes);
/// Without padding, as in a JWT.
std::string to_base64url(std::string_view bytes);
/// Each returns nothing unless the text is the canonical encoding.
std::optional<std::string> from_base64(std::string_view text);
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace statecast::access
