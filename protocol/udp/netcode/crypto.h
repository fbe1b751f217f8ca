// The two ciphers of netcode. Its source is the only one that includes libsodium.
#pragma once

#include <array>

#include "udp/netcode/bytes.h"

namespace statecast::netcode {

using Key = std::array<std::uint8_t, 32>;
using LongNonce = std::array<std::uint8_t, 24>;

/// The size of the authentication tag that sealing (authenticated encryption) adds.
inline constexpr std::size_t tag_bytes = 16;

/// Fills `bytes` from the system's secure random generator.
void randomize(std::span<std::uint8_t> bytes);

// ChaCha20-Poly1305 with a sequence number for its nonce, and XChaCha20-Poly1305. `sealed` has
// `tag_bytes` more than `plain`. A key must never seal two texts with one nonce.

void seal(Bytes plain, Bytes associated, std::uint64_t sequence, const Key& key,
          std::uint8_t* sealed);
void seal(Bytes plain, Bytes associated, const LongNonce& nonce, const Key& key,
          std::uint8_t* sealed);
bool unseal(Bytes sealed, Bytes associated, std::uint64_t sequence, const Key& key,
            std::uint8_t* plain);
bool unseal(Bytes sealed, Bytes associated, const LongNonce& nonce, const Key& key,
            std::uint8_t* plain);

}  // namespace statecast::netcode
