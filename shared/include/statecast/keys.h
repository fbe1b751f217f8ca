// Describes what a file may write. The loader and the JSON Schema are both made from these.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace statecast {

/// A key that a map may have.
struct Key {
  std::string_view name;
  /// "text", "flag", "expression", "value" (an expression, or a list or a map of them), "action",
  /// "activity", or the name of a Form or of Choices.
  /// "[x]" is one x or a list of them, "{x}" is a map from names to x, and "x|y" is either.
  std::string_view holds;
  std::string_view help;
  bool required = false;
};

/// A map with known keys.
struct Form {
  std::string_view name;  ///< As `Key::holds` refers to it: "option".
  std::string_view what;  ///< As messages refer to it: "an option".
  std::span<const Key> keys;
};

/// The words that a key may hold.
struct Choices {
  std::string_view name;
  std::vector<std::string> words;
};

}  // namespace statecast
