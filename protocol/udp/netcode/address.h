// An IP address and port, independent of any socket library.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>

#include "statecast/hash.h"

namespace statecast::netcode {

struct Address {
  std::uint16_t port = 0;
  bool is_v6 = false;
  std::array<std::uint8_t, 16> host{};  ///< In network order. IPv4 takes the first four.

  struct Hash {
    std::size_t operator()(const Address& address) const noexcept {
      const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(address.host);
      return combine(combine(address.port, halves[0]), halves[1]);
    }
  };

  auto operator<=>(const Address&) const = default;
};

}  // namespace statecast::netcode
