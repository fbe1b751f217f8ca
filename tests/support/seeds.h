// How many seeds a property test tries.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace statecast::test {

/// `usual`, unless STATECAST_SEEDS gives another number.
inline std::uint64_t seed_count(std::uint64_t usual) {
  const char* wanted = std::getenv("STATECAST_SEEDS");
  return wanted == nullptr ? usual : std::stoull(wanted);
}

}  // namespace statecast::test
