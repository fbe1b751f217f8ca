// Where a datagram comes from or goes to.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace statecast::netcode {

struct Address {
  std::uint16_t port = 0;
  bool is_v6 = false;
  std::array<std::uint8_t, 16> host{};  ///< In network order. IPv4 takes the first four.

  auto operator<=>(const Address&) const = default;
};

}  // namespace statecast::netcode
