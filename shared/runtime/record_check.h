// Validates a record that came from a packet or a file, so that the runtime can safely run it.
#pragma once

#include "runtime/entity_view.h"

namespace statecast {

/// Whether the states that a history remembers can be entered together.
bool is_valid_history(const Behaviour& behaviour, const State& history,
                      std::span<const Word> record);

bool is_valid_record(const Game& game, const Kind& kind, const Actor& actor,
                     std::span<Word> record);
bool is_valid_record(const Kind& kind, std::span<const LayerState> layers);

}  // namespace statecast
