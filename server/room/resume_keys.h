// The keys with which clients can get their players back.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace statecast {

/// Only hashes are compared and recorded, so neither timing nor a recording gives a key away.
std::string hash_of_key(std::string_view key);

struct ResumeKeys {
  bool contains(std::string_view key) const {
    return std::ranges::count(hashes, hash_of_key(key)) > 0;
  }

  std::vector<std::string> hashes;
};

}  // namespace statecast
