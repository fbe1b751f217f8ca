// Finds the quotes, brackets and tags in YAML without parsing it, so it also works on broken text.
#pragma once

#include <string_view>

#include "statecast/function_ref.h"

namespace statecast {

/// The offset of the quote that closes the quote at `open`, or the size of `text` if none does.
std::size_t closing_quote(std::string_view text, std::size_t open);

/// Calls `visit(offset, token)` for each of these, which their first character tells apart:
/// - a quoted scalar with its quotes, up to the end of the text if it is not closed
/// - a bracket
/// - a tag
/// - the indentation of a line that is blank or holds only a comment
///
/// It is exact on JSON. In YAML it takes each line of a multi-line plain scalar for a new value.
void for_each_yaml_token(std::string_view text,
                         FunctionRef<void(std::size_t, std::string_view)> visit);

}  // namespace statecast
