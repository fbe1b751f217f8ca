// The grammar of expressions. These throw PlacedError.
#pragma once

#include "compiler/expression/builder.h"

namespace statecast {

inline constexpr std::string_view decimal_comma_hint =
    "; is one a decimal comma? Write 3.5, not 3,5";

CompiledExpression::Term parse_expression(const Node& scalar, ExpressionBuilder& builder);
/// Empty unless the text starts as a loop does, with `x in`.
std::optional<ExpressionBuilder::Loop> parse_loop(const Node& scalar, ExpressionBuilder& builder);

/// Throws NameError if it is too long.
Constant text_constant(std::string_view text);

}  // namespace statecast
