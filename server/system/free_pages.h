// Hints to the operating system about memory pages. No result can depend on them.
#pragma once

namespace statecast {

/// Returns unused heap memory to the system: the C library keeps each thread's heap at its peak
/// size. It briefly blocks other threads' allocations, so call it seldom, and outside a tick.
void return_free_pages();

}  // namespace statecast
