#include "core/fixed.h"

#include <charconv>

namespace statecast {
namespace {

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
  int exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return exponent;
}

}  // namespace

std::optional<Fixed> Fixed::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);

  const std::size_t e = text.find_first_of("eE");
  const auto decimal = read_mantissa(text.substr(0, e));
  const auto shift = e == std::string_view::npos ? 0 : read_exponent(text.substr(e + 1));
  if (!decimal || !shift) return std::nullopt;

  Wide raw = decimal->digits * scale;
  long exponent = decimal->exponent + *shift;
  for (; exponent > 0 && raw != 0 && raw <= max_word; --exponent) raw *= 10;
  for (; exponent < 0 && raw != 0; ++exponent) raw = (exponent == -1 ? raw + 5 : raw) / 10;
  if (raw > max_word) return std::nullopt;
  return Fixed{static_cast<Word>(negative ? -raw : raw)};
}

std::string to_string(Fixed value) {
  constexpr Word five_places = 100'000;
  const Word size = abs(value).raw();
  const Word fraction = multiply_divide(size % Fixed::scale, five_places, Fixed::scale);
  std::string text = value < Fixed{} ? "-" : "";
  text += std::to_string(size / Fixed::scale);
  if (fraction == 0) return text;
  text += '.';
  text += std::to_string(five_places + fraction).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace statecast
