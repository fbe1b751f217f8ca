// Bytes as text, and random text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace statecast::access {

/// With padding.
std::string to_base64(std::string_view bytes);
/// Without padding, as in a JWT.
std::string to_base64url(std::string_view bytes);
/// Each is empty unless the text is the one spelling that its encoder gives.
std::optional<std::string> from_base64(std::string_view text);
std::optional<std::string> from_base64url(std::string_view text);

/// 144 bits from the system's generator, as 24 characters of base64url.
std::string random_text();

}  // namespace statecast::access
