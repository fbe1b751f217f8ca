// Compiles an expression that a tool evaluates on an entity of an already compiled game.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"

namespace statecast {

/// The expression may use the same names as a condition at the top of the kind's file, except for
/// that file's own tuning.
std::optional<CompiledExpression> compile_query(const Game& game, const Kind& kind,
                                                std::string_view text, Diagnostics& diagnostics);

}  // namespace statecast
