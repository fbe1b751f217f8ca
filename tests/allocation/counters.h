// What this program's `operator new` has counted.
#pragma once

#include <cstddef>

inline std::size_t allocations = 0;
inline std::size_t bytes_allocated = 0;
