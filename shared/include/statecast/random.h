// A seeded stream of random numbers, small enough for every entity to have its own.
#pragma once

#include "statecast/hash.h"
#include "statecast/maths.h"

namespace statecast {

/// SplitMix64.
class Random {
 public:
  constexpr Random() = default;
  constexpr explicit Random(std::uint64_t state) : state_(state) {}

  constexpr std::uint64_t state() const { return state_; }
  constexpr std::uint64_t next() { return scramble(state_ += golden_step); }

  /// From `low` to `high`, both included; `low` if `high` is below it.
  constexpr Word between(Word low, Word high) {
    const Wide count = std::max<Wide>(Wide{high} - low, 0) + 1;
    return static_cast<Word>(low + (count * (next() >> 2) >> 62));
  }
  constexpr Fixed between(Fixed low, Fixed high) {
    return Fixed::from_raw(between(low.raw(), high.raw()));
  }

  /// An index below `count`, as likely as `weight(index)` makes it; 0 if none weighs anything.
  template <typename Weight>
  constexpr std::size_t weighted(std::size_t count, const Weight& weight) {
    std::size_t chosen = 0;
    Word total = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const Word share = std::max(Fixed{weight(index)}, Fixed{}).raw();
      total = saturating_add(total, share);
      if (between(1, total) <= share) chosen = index;
    }
    return chosen;
  }

  /// A level offset, evenly spread over a disc.
  constexpr Vec3 in_disc(Fixed radius) {
    for (;;) {
      const Vec3 point{
          between(-Fixed::one(), Fixed::one()), {}, between(-Fixed::one(), Fixed::one())};
      if (raw_square(point) <= raw_square(Fixed::one())) return point * radius;
    }
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace statecast
