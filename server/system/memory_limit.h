// How much memory this process may have.
#pragma once

#include <cstdint>

namespace statecast {

/// In bytes: the least of the machine's memory, the limits of the process's control
/// groups, and its resource limits.
std::uint64_t memory_limit();

}  // namespace statecast
