// Works around yaml-cpp's scanner: rewrites valid YAML that it rejects, and explains its errors.
//
// libyaml 0.2.5 and libfyaml 0.7.12 are no way out. Each rejects text that yaml-cpp accepts, such
// as
// `{a:}` or `[1]#note`, and recordings hold their games' files as they were written.
#pragma once

#include <string>
#include <string_view>

#include "content/source_text.h"

namespace statecast {

/// Adds a final line feed, joins JSON's surrogate pairs, and replaces the tabs that indent blank
/// lines and comments. Every value stays at its offset.
std::string preprocess_yaml(std::string text);

// These throw ContentError.

/// Names the likeliest cause of yaml-cpp's error at `offset`. The cause may lie well before it.
[[noreturn]] void fail_yaml_syntax(const SourceText& source, std::size_t offset,
                                   std::string_view message);
[[noreturn]] void fail_unclosed_quote(const SourceText& source, std::size_t offset);
[[noreturn]] void fail_unknown_tag(const SourceText& source, std::size_t offset);

}  // namespace statecast
