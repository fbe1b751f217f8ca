// Expressions that a tool asks of an entity of a game that is already compiled.
#pragma once

#include "compiler/expression/compile.h"
#include "model/game.h"

namespace statecast {

/// It may name what a condition at the top of the kind's file may, but for constants, which a
/// compiled game does not keep.
std::optional<CompiledExpression> compile_query(const Game& game, const Kind& kind,
                                                std::string_view text, Diagnostics& diagnostics);

}  // namespace statecast
