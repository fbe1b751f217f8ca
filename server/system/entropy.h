// Cryptographically secure randomness. A world must never use it, since a world must replay.
#pragma once

#include <fmt/format.h>
#include <sys/random.h>

#include <cstdint>
#include <string>
#include <system_error>

namespace statecast::access {

inline std::uint64_t random_bits() {
  std::uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0)
    throw std::system_error{errno, std::generic_category(), "the system gives no random numbers"};
  return bits;
}

/// 128 bits, in hex.
inline std::string random_key() {
  return fmt::format("{:016x}{:016x}", random_bits(), random_bits());
}

}  // namespace statecast::access
