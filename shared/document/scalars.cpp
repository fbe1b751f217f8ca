#include "document/scalars.h"

#include "core/text.h"

namespace statecast {

bool is_null(const Node& node) {
  return node.is_empty() || node.text == "Null" || node.text == "NULL";
}

std::optional<bool> parse_bool(std::string_view text) {
  if (text == "true" || text == "True" || text == "TRUE") return true;
  if (text == "false" || text == "False" || text == "FALSE") return false;
  return std::nullopt;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0o") ? 8 : 10;
  text.remove_prefix(base != 10 ? 2 : text.starts_with('+') ? 1 : 0);
  return parse_number<std::uint64_t>(text, base);
}

std::optional<Fixed> parse_infinity(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text != ".inf" && text != ".Inf" && text != ".INF") return std::nullopt;
  return is_negative ? -Fixed::max() : Fixed::max();
}

bool is_nan(std::string_view text) { return text == ".nan" || text == ".NaN" || text == ".NAN"; }

}  // namespace statecast
