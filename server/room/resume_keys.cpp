#include "room/resume_keys.h"

#include <fmt/format.h>
#include <sodium.h>

#include <array>

namespace statecast {

std::string hash_of_key(std::string_view key) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(key.data()), key.size());
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace statecast
