// Giving the system back the memory that is no longer in use.
#pragma once

namespace statecast {

/// The C library keeps a heap for each thread, and each stays as large as it has ever been. This
/// holds up other threads' allocations a little, so call it seldom, and outside a tick.
void return_free_pages();

}  // namespace statecast
