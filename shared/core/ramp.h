// A value that changes at a steady rate, and so needs no work from tick to tick.
#pragma once

#include "core/ids.h"

namespace statecast {

/// The least and the greatest that a word may be.
struct Range {
  Word low = -max_word;
  Word high = max_word;

  static constexpr Range only(Word value) { return {value, value}; }
  static constexpr Range spanning(Word a, Word b) { return {std::min(a, b), std::max(a, b)}; }

  constexpr bool is_single() const { return low == high; }
  constexpr Word clamp(Word value) const { return std::clamp(value, low, high); }
  constexpr bool operator==(const Range&) const = default;
};

struct Ramp {
  Word base = 0;  ///< The value at `since`.
  Word rate = 0;  ///< Per tick.
  Tick since;

  constexpr Word at(Tick tick, Range bounds) const {
    return bounds.clamp(saturating_add(base, saturating_multiply(rate, tick - since)));
  }
  constexpr bool operator==(const Ramp&) const = default;
};

}  // namespace statecast
