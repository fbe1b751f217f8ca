// The name of one number of an entity's logical state. Tick hashes and keyframes go by these names.
#pragma once

#include "statecast/fixed.h"
#include "statecast/hash.h"

namespace statecast {

struct FieldName {
  std::string_view text;
  Word key;

  // NOLINTBEGIN(google-explicit-constructor): so that a visitor can be given either.
  consteval FieldName(const char* name) : text(name), key(name_key(name)) {}
  FieldName(const Name& name) : text(name.text), key(name.key) {}
  // NOLINTEND(google-explicit-constructor)
};

/// A field is the `item`th `part` of something: {"(position)", "x"}, {"Alive/Chase", "entered"}.
struct FieldId {
  FieldName of;
  FieldName part = "";
  std::size_t item = 0;

  Hash key() const {
    return item_key(scramble(static_cast<Hash>(of.key) + 3 * static_cast<Hash>(part.key)), item);
  }
  /// From the key of item 0.
  static Hash item_key(Hash first, std::size_t item) { return first + item * golden_step; }
  /// For example "Alive/Chase.entered".
  std::string text() const;
};

/// What a field adds to its entity's hash. A field that is zero counts as absent.
constexpr Hash term_of(Hash field_key, Word value) {
  return value == 0 ? 0 : combine(field_key, static_cast<std::uint64_t>(value));
}

}  // namespace statecast
