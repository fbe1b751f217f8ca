// From a player's controls to the variables through which its behaviour reads them.
#pragma once

#include "model/game.h"

namespace statecast {

using WriteControl = FunctionRef<void(const Variable&, std::span<const Word>)>;

/// An edge stands for the whole tick, so this only ever sets those.
void write_controls(const Game& game, const Kind& kind, const InputState& input,
                    WriteControl write);
/// As a tick begins.
void clear_control_edges(const Kind& kind, WriteControl write);

}  // namespace statecast
