#include "system/free_pages.h"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace statecast {

void return_free_pages() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace statecast
