// Translates a subset of ECMAScript into Statecast's expression language.
#pragma once

#include <map>
#include <optional>

#include "document/diagnostics.h"

namespace statecast::scxml {

/// In order of inference: a variable's type can only move to a later enumerator.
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

/// The text inside the quotes, if `source` is a string literal with no escapes.
std::optional<std::string> string_literal(std::string_view source);

}  // namespace statecast::scxml
