// Numbers for the tests of arithmetic.
#pragma once

#include <ostream>
#include <vector>

#include "statecast/random.h"

namespace statecast {

inline void PrintTo(Fixed value, std::ostream* out) { *out << to_string(value); }

inline Fixed number(std::string_view text) { return Fixed::parse(text).value(); }

/// The extremes, and random numbers of both signs and of every bit length.
inline std::vector<Fixed> numbers_of_every_size(std::uint64_t seed) {
  Random random{seed};
  std::vector<Fixed> numbers{Fixed{}, Fixed::max(), -Fixed::max()};
  for (int i = 0; i < 63 * 50; ++i) {
    const Word bound = max_word >> (i % 63);
    numbers.push_back(Fixed::from_raw(random.between(-bound, bound)));
  }
  return numbers;
}

}  // namespace statecast
