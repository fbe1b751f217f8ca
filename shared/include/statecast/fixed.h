// Fixed-point numbers: the only fractions that the simulation knows.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace statecast {

/// The unit of storage. Every variable, timer and activity keeps its state in words.
using Word = std::int64_t;
__extension__ using Wide = __int128;

/// Words saturate at plus and minus this, so that negating one is always safe.
inline constexpr Word max_word = std::numeric_limits<Word>::max();

constexpr Word saturate(Wide value) {
  return static_cast<Word>(std::clamp<Wide>(value, -max_word, max_word));
}
constexpr Word saturating_add(Word a, Word b) {
  Word sum = 0;
  if (__builtin_add_overflow(a, b, &sum) || sum < -max_word) [[unlikely]]
    return a < 0 ? -max_word : max_word;
  return sum;
}

constexpr Word saturating_multiply(Word a, Word b) {
  Word product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product < -max_word) [[unlikely]]
    return (a < 0) == (b < 0) ? max_word : -max_word;
  return product;
}

/// `multiply_divide` for any operands. A 128-bit division is a library call.
[[gnu::cold]] constexpr Word wide_multiply_divide(Word a, Word b, Word c) {
  const Wide product = Wide{a} * b;
  if (c == 0) return saturating_multiply(saturate(product), max_word);
  return saturate(((product < 0) == (c < 0) ? product + c / 2 : product - c / 2) / c);
}

/// a * b / c to the nearest whole number, halves away from zero. Dividing by zero gives the
/// largest number of the dividend's sign, or zero for 0 / 0.
constexpr Word multiply_divide(Word a, Word b, Word c) {
  Word product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product < -max_word / 2 || product > max_word / 2 ||
      c <= 0) [[unlikely]]
    return wide_multiply_divide(a, b, c);
  return (product + (product < 0 ? -(c / 2) : c / 2)) / c;
}

/// A count of 60,000ths, with saturating arithmetic.
///
/// The scale is not a power of two on purpose. Every decimal of four places is exact, so
/// 0.1 + 0.2 == 0.3; and it divides by the usual tick rates, so 5 a second is exactly 5 after
/// thirty ticks.
class Fixed {
 public:
  static constexpr Word scale = 60'000;

  constexpr Fixed() = default;
  static constexpr Fixed from_raw(Word raw) { return Fixed{raw}; }
  static constexpr Fixed from_int(Word whole) { return Fixed{saturating_multiply(whole, scale)}; }
  static constexpr Fixed ratio(Word a, Word b) { return Fixed{multiply_divide(a, scale, b)}; }
  static constexpr Fixed one() { return Fixed{scale}; }
  static constexpr Fixed max() { return Fixed{max_word}; }

  /// Reads "-12.5", ".5" or "1e-3". Empty if the text is anything else or out of range.
  static std::optional<Fixed> parse(std::string_view text);

  constexpr Word raw() const { return raw_; }
  constexpr Word floor() const { return raw_ / scale - (raw_ % scale < 0 ? 1 : 0); }
  constexpr Word ceil() const { return -(-*this).floor(); }
  constexpr Word round() const { return multiply_divide(raw_, 1, scale); }

  /// For display and for clients; never for the simulation.
  constexpr double to_double() const { return static_cast<double>(raw_) / scale; }

  constexpr auto operator<=>(const Fixed&) const = default;
  constexpr Fixed operator-() const { return Fixed{-raw_}; }

 private:
  constexpr explicit Fixed(Word raw) : raw_(raw) {}

  Word raw_ = 0;
};

constexpr Fixed operator+(Fixed a, Fixed b) {
  return Fixed::from_raw(saturating_add(a.raw(), b.raw()));
}
constexpr Fixed operator-(Fixed a, Fixed b) { return a + -b; }
constexpr Fixed operator*(Fixed a, Fixed b) {
  return Fixed::from_raw(multiply_divide(a.raw(), b.raw(), Fixed::scale));
}
constexpr Fixed operator/(Fixed a, Fixed b) { return Fixed::ratio(a.raw(), b.raw()); }
constexpr Fixed operator*(Fixed a, Word n) {
  return Fixed::from_raw(saturating_multiply(a.raw(), n));
}
constexpr Fixed operator/(Fixed a, Word n) {
  return Fixed::from_raw(multiply_divide(a.raw(), 1, n));
}
constexpr Fixed& operator+=(Fixed& a, Fixed b) { return a = a + b; }
constexpr Fixed& operator-=(Fixed& a, Fixed b) { return a = a - b; }
constexpr Fixed abs(Fixed a) { return a < Fixed{} ? -a : a; }

/// a * b / c with a single rounding.
constexpr Fixed scaled(Fixed a, Fixed b, Fixed c) {
  return Fixed::from_raw(multiply_divide(a.raw(), b.raw(), c.raw()));
}

/// The remainder with the sign of `period`, so that cycles run on through zero. Zero for a period
/// of zero.
constexpr Word wrap(Word value, Word period) {
  if (period == 0) return 0;
  const Word rest = value % period;
  return rest != 0 && (rest < 0) != (period < 0) ? rest + period : rest;
}
constexpr Fixed wrap(Fixed value, Fixed period) {
  return Fixed::from_raw(wrap(value.raw(), period.raw()));
}

/// A short decimal that `Fixed::parse` reads back as the same number.
std::string to_string(Fixed value);

/// A Fixed stored in half the room, for records that exist a million times. Saturates at 35,791.
class Fixed32 {
 public:
  constexpr Fixed32() = default;
  // NOLINTBEGIN(google-explicit-constructor): this is a way to store a Fixed, not another number.
  constexpr Fixed32(Fixed value) : raw_(static_cast<std::int32_t>(value.raw())) {
    if (value.raw() < -INT32_MAX || value.raw() > INT32_MAX) [[unlikely]]
      raw_ = value.raw() < 0 ? -INT32_MAX : INT32_MAX;
  }
  constexpr operator Fixed() const { return Fixed::from_raw(raw_); }
  // NOLINTEND(google-explicit-constructor)

  constexpr std::int32_t raw() const { return raw_; }
  constexpr bool operator==(const Fixed32&) const = default;

 private:
  std::int32_t raw_ = 0;
};

}  // namespace statecast
