// Lists the names that a kind's expressions may use, for an editor to offer.
#pragma once

#include "model/game.h"

namespace statecast {

struct Completion {
  enum class Role : std::uint8_t { Variable, Constant, Function, Builtin };

  std::string name;
  Role role = Role::Variable;
  std::string detail;  ///< Its type, its value or its parameters.
};

/// In order of name. `tuning` is that of the kind's files, which a compiled game does not keep.
std::vector<Completion> list_completions(const Game& game, const Kind& kind,
                                         const Constants& tuning);

}  // namespace statecast
