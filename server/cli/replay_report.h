// What `statecast replay` prints: results, a recording's facts, and transitions.
#pragma once

#include "cli/command.h"
#include "recording/regression.h"

namespace statecast::cli {

Json to_json(const ReplayResult& result);
Json to_json(const RegressionResult& result, Ticks tick_rate);
Json to_json(const TakenTransition& taken, Ticks tick_rate);

/// `game` is null if it does not load in this program.
Json facts_of(const RecordingIndex& index, const Game* game, std::uintmax_t bytes);
void print_facts(const Json& facts);

}  // namespace statecast::cli
