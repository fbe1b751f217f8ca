// A small binary message as the one unmasked frame that a server sends for it (RFC 6455, 5.2).
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>

namespace statecast::net {

inline constexpr std::size_t small_payload_bytes = 4096;
using SmallFrameBuffer = std::array<std::uint8_t, 4 + small_payload_bytes>;

/// Returns the frame, which lies in `buffer`.
inline std::span<const std::uint8_t> write_small_frame(std::span<const std::uint8_t> payload,
                                                       SmallFrameBuffer& buffer) {
  constexpr std::uint8_t final_binary = 0x82;
  constexpr std::uint8_t has_16_bit_length = 126;
  assert(payload.size() <= small_payload_bytes);
  std::uint8_t* end = buffer.data();
  *end++ = final_binary;
  if (payload.size() >= has_16_bit_length) {
    *end++ = has_16_bit_length;
    *end++ = static_cast<std::uint8_t>(payload.size() >> 8);
  }
  *end++ = static_cast<std::uint8_t>(payload.size());
  return {buffer.data(), std::ranges::copy(payload, end).out};
}

}  // namespace statecast::net
