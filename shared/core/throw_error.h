// Throws, in code that the WebAssembly client also links.
#pragma once

#include <cstdlib>
#include <string>

namespace statecast {

/// The client's core reaches none of these calls, and so is also built without exceptions.
template <typename Exception>
[[noreturn]] void throw_error([[maybe_unused]] const std::string& message) {
#ifdef __cpp_exceptions
  throw Exception{message};
#else
  std::abort();
#endif
}

}  // namespace statecast
