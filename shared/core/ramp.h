// A value that changes at a steady rate, and so needs no work from tick to tick.
#pragma once

#include <array>

#include "statecast/ids.h"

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

/// How much a word changes on each tick. A rate of one a day is far less than a float's smallest
/// step, so a slope also has a fraction of a step. Slopes add and subtract exactly.
struct Slope {
  /// The parts of a step in which fractions are counted.
  static constexpr Word parts_per_step = 1 << 29;
  static constexpr int whole_bits = 34;

  Word whole = 0;
  std::int32_t fraction = 0;  ///< Less than a step, and never of the other sign.

  static constexpr Slope from_parts(Wide parts) {
    return {saturate(parts / parts_per_step), static_cast<std::int32_t>(parts % parts_per_step)};
  }
  constexpr Wide parts() const { return Wide{whole} * parts_per_step + fraction; }

  /// In a record the fraction lies above the whole steps, so a slope without one is a plain number.
  static constexpr Slope from_word(Word word) {
    const Word whole = word << (64 - whole_bits) >> (64 - whole_bits);
    return {whole, static_cast<std::int32_t>((Wide{word} - whole) >> whole_bits)};
  }
  constexpr Word word() const { return static_cast<Word>((Wide{fraction} << whole_bits) + whole); }

  constexpr explicit operator bool() const { return whole != 0 || fraction != 0; }
  constexpr bool operator==(const Slope&) const = default;
  constexpr Slope operator-() const { return from_parts(-parts()); }
  constexpr Slope operator+(Slope other) const { return from_parts(parts() + other.parts()); }
};

struct Ramp {
  /// How a record holds it: the base, the rate, and the carry above the tick.
  using Words = std::array<Word, 3>;

  Word base = 0;  ///< The value at `since`.
  Slope rate;
  Tick since;
  /// The fraction of a step that it had covered beyond `base`, which does not show yet.
  std::int32_t carry = 0;

  static constexpr Ramp from_words(const Word* words) {
    return {words[0],
            Slope::from_word(words[1]),
            {static_cast<std::uint32_t>(words[2])},
            static_cast<std::int32_t>(words[2] >> 32)};
  }
  constexpr Words words() const {
    return {base, rate.word(), Word{carry} << 32 | (rate ? since.number : 0)};
  }

  constexpr Word at(Tick tick, Range bounds) const {
    const Word steps = saturating_add(saturating_multiply(rate.whole, tick - since),
                                      fractions_by(tick) / Slope::parts_per_step);
    return bounds.clamp(saturating_add(base, steps));
  }

  /// The same ramp, based on a later tick. It carries its fraction on, so a slow rate loses
  /// nothing by being interrupted often.
  constexpr Ramp rebased(Tick tick, Range bounds) const {
    const Ramp later{
        .rate = rate,
        .since = tick,
        .carry = static_cast<std::int32_t>(fractions_by(tick) % Slope::parts_per_step)};
    return later.starting_at(at(tick, bounds), bounds);
  }
  /// The same ramp with another base. No fraction is carried past a bound.
  constexpr Ramp starting_at(Word value, Range bounds) const {
    const bool is_stopped = carry > 0 ? value >= bounds.high : value <= bounds.low;
    return {bounds.clamp(value), rate, since, is_stopped ? 0 : carry};
  }

  constexpr bool operator==(const Ramp&) const = default;

 private:
  constexpr Word fractions_by(Tick tick) const { return carry + rate.fraction * (tick - since); }
};

}  // namespace statecast
