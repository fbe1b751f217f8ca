#include "statecast/fixed.h"

#include "statecast/rational.h"

namespace statecast {

std::optional<Fixed> Fixed::parse(std::string_view text) {
  const std::optional<Rational> raw = Rational::parse_fixed(text);
  return raw ? std::optional{Fixed{saturate(raw->round())}} : std::nullopt;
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
