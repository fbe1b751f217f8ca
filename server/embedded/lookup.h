// From the names and values that a person types to those of a compiled game. Each of these throws
// MachineError, with a remedy if it can think of one.
#pragma once

#include "model/game.h"
#include "statecast/machine.h"

namespace statecast {

/// `name` is a state's own, or as much of its path as makes it unique.
StateId find_state(const Kind& kind, std::string_view name);
const Variable& find_variable(const Kind& kind, std::string_view name);

/// `text` is as a file would write it, except that text has no quotes and an entity may be "#12".
std::vector<Word> parse_value(std::string_view text, const Type& type, const Game& game,
                              EntityId self);

}  // namespace statecast
