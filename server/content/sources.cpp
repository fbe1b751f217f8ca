#include "content/sources.h"

#include "system/weak_cache.h"

namespace statecast {

SharedFiles::SharedFiles(Files files) {
  static WeakCache<Hash, Files> in_use;
  Hash hash = 0;
  for (const auto& [path, bytes] : files)
    hash = combine(combine(hash, name_key(path)), name_key(bytes));
  files_ = in_use.intern(hash, std::move(files));
}

}  // namespace statecast
