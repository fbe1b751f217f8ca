// The exception that stops the reading of a file. The module's entry points catch it, and report it
// as a diagnostic.
#pragma once

#include "document/diagnostics.h"

namespace statecast {

struct ContentError : Diagnostic {};

template <typename... Args>
[[noreturn]] void fail(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
  throw ContentError{{place, fmt::format(format, std::forward<Args>(args)...)}};
}

/// Leaves the place to whoever catches the error. Binary files have no lines to point at.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  fail(Place{}, format, std::forward<Args>(args)...);
}

}  // namespace statecast
