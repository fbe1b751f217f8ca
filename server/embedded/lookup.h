// Resolves the names and values that a person types against a compiled game. A failed lookup throws
// MachineError, with a suggestion where there is one.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"
#include "statecast/machine.h"

namespace statecast {

/// A scope with only constants in it. `error` is reported for a member access or an `in()`.
class ConstantScope final : public Scope {
 public:
  /// With a game, its tables and choices are names too.
  explicit ConstantScope(Ticks tick_rate, Constants constants = {}, std::string error = {},
                         const Game* game = nullptr)
      : tick_rate_(tick_rate),
        constants_(std::move(constants)),
        error_(std::move(error)),
        game_(game) {}

  std::optional<Symbol> find(std::string_view name) override;
  Symbol member(std::string_view /*name*/) override { throw NameError{error_}; }
  Symbol in_state(std::string_view /*name*/) override { throw NameError{error_}; }
  std::vector<std::string> names() const override;
  Ticks tick_rate() const override { return tick_rate_; }

 private:
  Ticks tick_rate_;
  Constants constants_;
  std::string error_;
  const Game* game_;
};

std::string error_lines(const Diagnostics& diagnostics);

/// `name` is a state's name, or enough of its path to be unique.
StateId find_state(const Kind& kind, std::string_view name);
const Variable& find_variable(const Kind& kind, std::string_view name);

/// `text` is as a file would write it, except that text has no quotes and an entity may be "#12".
std::vector<Word> parse_value(std::string_view text, const Type& type, const Game& game,
                              EntityId self);

}  // namespace statecast
