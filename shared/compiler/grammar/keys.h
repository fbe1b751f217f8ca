// The keys that several sorts of file have, and what their tables are written with.
#pragma once

#include <algorithm>
#include <array>

#include "compiler/grammar.h"

namespace statecast::grammar {

inline constexpr bool required = true;

template <std::size_t a, std::size_t b>
constexpr std::array<Key, a + b> joined(const std::array<Key, a>& first,
                                        const std::array<Key, b>& second) {
  std::array<Key, a + b> keys{};
  std::ranges::copy(second, std::ranges::copy(first, keys.begin()).out);
  return keys;
}

inline constexpr Key define_key{"define", "{value}",
                                "named expressions, such as \"halved(n): n // 2\""};
inline constexpr Key actions_key{"actions", "{[action]}",
                                 "named actions, such as \"pay(price): [...]\""};
inline constexpr Key events_key{"events", "{{member_type}}",
                                "events that carry values, and the type of each value"};

/// All that goes into a type.
inline constexpr auto member_keys = std::to_array<Key>({
    {"type", "member_type", "what it holds", required},
    {"choices", "[text]", "the values of an enum"},
    {"kind", "[text]", "the kinds that an entity may be of"},
    {"key", "member_type", "the type of a map's keys"},
    {"of", "member_type", "the type of a list's or a map's elements"},
    {"max", "expression",
     "the most that a number can be, the bytes of a long text, or the elements of a list or a map"},
});

}  // namespace statecast::grammar
