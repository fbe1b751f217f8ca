// The part of ECMAScript that our expressions can say, put into their words.
#pragma once

#include <map>
#include <optional>

#include "document/diagnostics.h"

namespace statecast::scxml {

/// A later one takes the place of an earlier one, as more is learnt about a variable.
enum class ValueType : std::uint8_t { Unknown, Int, Float, Bool, Text };
using VariableTypes = std::map<std::string, ValueType, std::less<>>;

struct Translation {
  std::string text;
  ValueType type = ValueType::Unknown;
  bool is_constant = true;
};

enum class Use : std::uint8_t { Value, Condition };

/// Reports at most one error.
std::optional<Translation> translate(const Node& source, Use use, const VariableTypes& variables,
                                     Diagnostics& diagnostics);

/// What is inside the quotes, if `source` is a plain string literal.
std::optional<std::string> string_literal(std::string_view source);

}  // namespace statecast::scxml
