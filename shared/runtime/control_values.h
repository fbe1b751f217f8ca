// Writes a player's input to the variables through which its behaviour reads it.
#pragma once

#include "model/game.h"

namespace statecast {

using WriteControl = FunctionRef<void(const Variable&, std::span<const Word>)>;

/// Limits each stick to the unit circle, and wraps angles.
/// A button's edges, `pressed` and `released`, last the whole tick, so this never clears them.
void write_controls(const Game& game, const Kind& kind, const InputState& input,
                    WriteControl write);
/// Call it as a tick begins.
void clear_control_edges(const Kind& kind, WriteControl write);

}  // namespace statecast
