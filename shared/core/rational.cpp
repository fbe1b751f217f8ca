#include "statecast/rational.h"

#include <utility>

#include "core/text.h"

namespace statecast {
namespace {

/// Two products within this can be added, and any sum of two negated.
constexpr Wide largest_product = Wide{max_word} * max_word;

std::optional<Wide> product_of(Wide a, Wide b) {
  Wide product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > largest_product ||
      product < -largest_product)
    return std::nullopt;
  return product;
}

/// A decimal as `digits` times ten to the `exponent`.
struct Decimal {
  Wide digits = 0;
  long exponent = 0;
};

std::optional<Decimal> read_mantissa(std::string_view text) {
  constexpr Wide most_digits = Wide{max_word} * 1'000'000;
  Decimal decimal;
  bool after_point = false;
  bool any_digit = false;
  for (const char c : text) {
    if (c == '.' && !after_point) {
      after_point = true;
      continue;
    }
    if (c < '0' || c > '9') return std::nullopt;
    any_digit = true;
    if (decimal.digits < most_digits) {
      decimal.digits = decimal.digits * 10 + (c - '0');
      if (after_point) --decimal.exponent;
    } else if (!after_point) {
      ++decimal.exponent;
    }
  }
  return any_digit ? std::optional{decimal} : std::nullopt;
}

std::optional<int> read_exponent(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return parse_number<int>(text);
}

}  // namespace

std::optional<Rational> Rational::parse_fixed(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);

  const std::size_t e = text.find_first_of("eE");
  const auto decimal = read_mantissa(text.substr(0, e));
  const auto shift = e == std::string_view::npos ? 0 : read_exponent(text.substr(e + 1));
  if (!decimal || !shift) return std::nullopt;

  Wide numerator = decimal->digits * Fixed::scale;
  Wide denominator = 1;
  long exponent = decimal->exponent + *shift;
  for (; exponent > 0 && numerator != 0 && numerator <= max_word; --exponent) numerator *= 10;
  for (; exponent < 0 && denominator < largest_product / 10; ++exponent) denominator *= 10;
  for (; exponent < 0 && numerator != 0; ++exponent) numerator /= 10;
  const Rational size{numerator, denominator};
  if (size.round() > max_word) return std::nullopt;
  return negative ? -size : size;
}

Rational operator+(const Rational& a, const Rational& b) {
  if (const auto sum = Rational::sum(a, b)) return *sum;
  if (const auto sum = Rational::sum(a.reduced(), b.reduced())) return *sum;
  return a.narrowed() + b.narrowed();
}

Rational operator*(const Rational& a, const Rational& b) {
  if (const auto product = Rational::product(a, b)) return *product;
  const Rational x = a.reduced();
  const Rational y = b.reduced();
  if (const auto product = Rational::product(Rational{x.numerator_, y.denominator_}.reduced(),
                                             Rational{y.numerator_, x.denominator_}.reduced()))
    return *product;
  return a.narrowed() * b.narrowed();
}

std::optional<Rational> Rational::sum(const Rational& a, const Rational& b) {
  const auto left = product_of(a.numerator_, b.denominator_);
  const auto right = product_of(b.numerator_, a.denominator_);
  const auto denominator = product_of(a.denominator_, b.denominator_);
  if (!left || !right || !denominator) return std::nullopt;
  return Rational{*left + *right, *denominator};
}

std::optional<Rational> Rational::product(const Rational& a, const Rational& b) {
  const auto numerator = product_of(a.numerator_, b.numerator_);
  const auto denominator = product_of(a.denominator_, b.denominator_);
  if (!numerator || !denominator) return std::nullopt;
  return Rational{*numerator, *denominator};
}

Rational Rational::reduced() const {
  Wide common = denominator_;
  for (Wide rest = sign() * numerator_; rest != 0;) common = std::exchange(rest, common % rest);
  return {numerator_ / common, denominator_ / common};
}

Rational Rational::narrowed() const {
  const auto [numerator, denominator] = abs(reduced());
  int dropped = 0;
  while ((std::max(numerator, denominator) >> dropped) > max_word) ++dropped;
  const Wide kept = std::max<Wide>(denominator >> dropped, 1);
  // The whole part is kept as it is, so only the fraction suffers.
  const Wide scaled = numerator / denominator * kept + ((numerator % denominator) >> dropped);
  return {Wide{sign()} * saturate(scaled), kept};
}

}  // namespace statecast
