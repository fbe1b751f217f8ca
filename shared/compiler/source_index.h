// Where a game's files declare and name its states. The compiler notes this only for an editor.
#pragma once

#include <optional>

#include "model/definition.h"

namespace statecast {

/// After an error, it has whatever the compiler reached.
struct SourceIndex {
  struct Declaration {
    std::string kind;
    std::string path;
    Place place;  ///< Of the state's key.
  };

  /// A scalar, or a part of one, that names a state.
  struct Mention {
    Place scalar;
    /// The scalar's bytes before the name, not counting blanks, which YAML may have folded.
    std::size_t offset = 0;
    std::string spelling;  ///< With any quotes and spaces that an expression has inside it.
    std::string path;
    /// The place of the state's key. Empty if it means every state of that name, in any kind.
    std::optional<Place> target;
  };

  /// In document order. A state is here once for each time that a kind includes its file.
  std::vector<Declaration> states;
  std::vector<Mention> mentions;
  std::map<std::string, Constants> tuning;  ///< Of each kind's files, by the kind's name.
};

/// What `Mention::offset` does not count.
inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }

}  // namespace statecast
