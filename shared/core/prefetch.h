// Prefetches memory into the cache. A sleeping entity's memory is always cold.
#pragma once

#include <span>

namespace statecast {

template <typename Item>
void prefetch(std::span<const Item> items) {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t most_bytes = 8 * line_bytes;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  if (bytes.empty()) return;
  for (std::size_t at = 0; at < bytes.size() && at < most_bytes; at += line_bytes)
    __builtin_prefetch(&bytes[at]);
  __builtin_prefetch(&bytes.back());
  // To GCC a function that only prefetches does nothing, and it drops the call.
  asm volatile("");
}

template <typename Item>
void prefetch(const Item* item) {
  prefetch(std::span{item, 1});
}

}  // namespace statecast
