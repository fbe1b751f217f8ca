// What an expression in a player's behaviour reads, and whether a client can know all of that.
#pragma once

#include "model/game.h"
#include "model/program.h"
#include "runtime/entity_view.h"

namespace statecast {

struct Dependencies {
  std::set<const Variable*> variables;  ///< The player's own.
  PayloadMask payload = 0;
  std::set<std::pair<Property, Word>> properties;  ///< The player's own, each with its detail.
  /// Why no client can evaluate it, such as "draws a random number". Empty if one can.
  std::string obstacle;
};

class DependencyFinder {
 public:
  DependencyFinder(const Game& game, const Kind& kind);

  const Variable& variable_at(Word slot) const { return *variables_[slot]; }
  Dependencies of(const CompiledExpression& expression) const;

 private:
  void add_variable(Word slot, Dependencies& into) const;
  /// Empty if every client that sees another entity is told this about it.
  std::string obstacle_to(const PropertyQuery& query, bool is_of_room) const;

  const Game& game_;
  std::vector<const Variable*> variables_;  ///< By slot.
};

/// The words of a payload that an expression gives, from `first` on.
inline PayloadMask payload_mask(Word first, const Expression& value) {
  const std::uint64_t words = (std::uint64_t{1} << value.compiled().result.parts.size()) - 1;
  return static_cast<PayloadMask>(words << first);
}

}  // namespace statecast
