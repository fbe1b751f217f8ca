// How YAML 1.2's core schema spells null, booleans and numbers. A node keeps its text, and its
// reader asks for the type that it needs, so `Null` or `True` can still name a state.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "document/node.h"
#include "statecast/fixed.h"

namespace statecast {

/// Whether it is empty, `Null` or `NULL`.
bool is_null(const Node& node);

/// `true`, `True` or `TRUE`, and likewise for false.
std::optional<bool> parse_bool(std::string_view text);

/// `16`, `+16`, `0x10` or `0o20`. Empty if it does not fit.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

/// `.inf` and `-.inf`, in any of their spellings, as the greatest and the least number.
std::optional<Fixed> parse_infinity(std::string_view text);

bool is_nan(std::string_view text);

}  // namespace statecast
