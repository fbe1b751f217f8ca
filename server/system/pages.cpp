#include "system/pages.h"

#include <sys/mman.h>

#include <memory>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace statecast {

void return_free_pages() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void prefer_huge_pages([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  // Only whole huge pages, so that a small world takes no more memory.
  constexpr std::size_t page = 2 << 20;
  void* first = const_cast<void*>(start);
  if (std::align(page, page, first, bytes) != nullptr)
    madvise(first, bytes / page * page, MADV_HUGEPAGE);
#endif
}

}  // namespace statecast
