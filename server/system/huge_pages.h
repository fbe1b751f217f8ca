// A hint to the system about a large array that is read at random. No result can depend on it.
#pragma once

#include <cstddef>

namespace statecast {

/// Call it before the memory is first written. With small pages, finding a sleeping entity's page
/// costs as much as reading it.
void prefer_huge_pages(const void* start, std::size_t bytes);

}  // namespace statecast
