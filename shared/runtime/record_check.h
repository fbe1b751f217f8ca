// Whether a record that came from a packet or a file is one that the machines can safely run.
#pragma once

#include "model/game.h"

namespace statecast {

/// Whether what a history remembers are states that it could enter together.
bool remembers_soundly(const Behaviour& behaviour, const State& history,
                       std::span<const Word> record);

bool is_sound(const Game& game, const Kind& kind, const Actor& actor, std::span<Word> record);
bool is_sound(const Kind& kind, std::span<const LayerState> layers);

}  // namespace statecast
