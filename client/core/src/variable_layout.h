// Where a variable is kept, what it may hold, and how its words become a value.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/ramp.h"
#include "statecast/value.h"
#include "wire/manifest_generated.h"

namespace statecast::client {

/// Each `string_view` here is from the session's NamePool.
struct VariableLayout {
  using Choices = std::map<Word, std::string_view>;

  std::string_view name;
  VariableType type = VariableType::Float;
  std::size_t first_word = 0;
  std::size_t words = 1;
  Range bounds;
  wire::Visibility visible_to = wire::Visibility::All;
  Choices choices;
  std::shared_ptr<const Choices> rows;  ///< Of a row's table.
  std::vector<VariableLayout> members;  ///< As on the wire.
  // These are of a list or a map.
  std::size_t stride = 0;    ///< The words of an element, with its key. At least 1.
  std::size_t capacity = 0;  ///< In elements.

  bool is_collection() const { return type == VariableType::List || type == VariableType::Map; }
  /// The choice of an enum, or the key of a row.
  std::optional<std::string_view> choice_named_by(Word word) const;
  /// `own` starts at the variable's first word. For a list or a map, it is the elements.
  Value decode(std::span<const Word> own) const;
};

inline double to_float(Word word) { return Fixed::from_raw(word).to_double(); }
inline Vector to_vector(std::span<const Word> words) {
  return {to_float(words[0]), to_float(words[1]), to_float(words[2])};
}

}  // namespace statecast::client
