// Exact fractions, for the few results that a float's 60,000ths would get wrong.
#pragma once

#include "statecast/fixed.h"

namespace statecast {

/// Arithmetic is exact while the terms of a result fit in 126 bits. If they would not, each operand
/// is first cut to terms of 63 bits, and saturates as a word does.
class Rational {
 public:
  constexpr Rational() = default;
  constexpr explicit Rational(Wide whole) : numerator_(whole) {}
  /// `denominator` must not be zero.
  constexpr Rational(Wide numerator, Wide denominator)
      : numerator_(denominator < 0 ? -numerator : numerator),
        denominator_(denominator < 0 ? -denominator : denominator) {}

  /// Reads "-12.5", ".5" or "1e-3" as a count of a Fixed's 60,000ths. Empty if the text is anything
  /// else, or out of a Fixed's range.
  static std::optional<Rational> parse_fixed(std::string_view text);

  constexpr Wide numerator() const { return numerator_; }
  constexpr Wide denominator() const { return denominator_; }
  constexpr int sign() const { return numerator_ < 0 ? -1 : numerator_ > 0 ? 1 : 0; }
  constexpr Wide floor() const {
    return numerator_ / denominator_ - (numerator_ % denominator_ < 0 ? 1 : 0);
  }
  constexpr Wide ceil() const { return -(-*this).floor(); }
  /// Halves go away from zero.
  constexpr Wide round() const {
    const Wide rest = sign() * (numerator_ % denominator_);
    return numerator_ / denominator_ + (rest >= denominator_ - rest ? sign() : 0);
  }

  constexpr Rational operator-() const { return {-numerator_, denominator_}; }
  friend Rational operator+(const Rational& a, const Rational& b);
  friend Rational operator*(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
  /// `b` must not be zero.
  friend Rational operator/(const Rational& a, const Rational& b) {
    return a * Rational{b.denominator_, b.numerator_};
  }
  friend bool operator<(const Rational& a, const Rational& b) { return (a - b).sign() < 0; }
  friend bool operator==(const Rational& a, const Rational& b) { return (a - b).sign() == 0; }

 private:
  /// These are empty if the terms of the result do not fit.
  static std::optional<Rational> sum(const Rational& a, const Rational& b);
  static std::optional<Rational> product(const Rational& a, const Rational& b);

  /// In its lowest terms.
  Rational reduced() const;
  /// The same, and then with as few low bits dropped as make both terms fit a word.
  Rational narrowed() const;

  Wide numerator_ = 0;
  Wide denominator_ = 1;  ///< Above zero.
};

inline Rational abs(const Rational& a) { return a.sign() < 0 ? -a : a; }

}  // namespace statecast
