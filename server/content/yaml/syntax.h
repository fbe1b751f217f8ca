// Makes up for yaml-cpp's scanner: respells what it wrongly refuses, and rewords its errors.
#pragma once

#include <string>
#include <string_view>

#include "content/source_text.h"
#include "document/diagnostics.h"

namespace statecast {

/// The same document with every value at the same offset, but with a last line feed, no JSON
/// surrogate pairs, and no tabs on idle lines.
std::string respell_for_yaml_cpp(std::string text);

/// The likeliest cause of the error that yaml-cpp gave at `offset`, which may lie well before it.
Diagnostic explain_syntax_error(const YamlSource& source, std::size_t offset,
                                std::string_view message);

Diagnostic unclosed_quote(const YamlSource& source, std::size_t offset);
Diagnostic unknown_tag(const YamlSource& source, std::size_t offset);

}  // namespace statecast
