// Hints to the operating system about memory pages. No result can depend on them.
#pragma once

#include <cstddef>

namespace statecast {

/// Returns unused heap memory to the system: the C library keeps each thread's heap at its peak
/// size. It briefly blocks other threads' allocations, so call it seldom, and outside a tick.
void return_free_pages();

/// Asks for huge pages under a large array that is read at random, where a TLB miss costs as much
/// as the read itself. Call it before the memory is first written.
void prefer_huge_pages(const void* start, std::size_t bytes);

}  // namespace statecast
