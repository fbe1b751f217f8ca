#include "compiler/table/cell_number.h"

#include <algorithm>

#include "core/text.h"

namespace statecast {
namespace {

bool are_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

/// The digits of a whole number whose thousands may be set apart by `mark` or by spaces.
std::optional<std::string> ungrouped(std::string_view text, char mark) {
  if (are_digits(text)) return std::string{text};
  const std::size_t first = text.find_first_not_of("0123456789");
  if (first == 0 || first > 3 || text.front() == '0' || (text[first] != mark && text[first] != ' '))
    return std::nullopt;
  std::string digits{text.substr(0, first)};
  for (std::string_view rest = text.substr(first); !rest.empty(); rest.remove_prefix(4)) {
    if (rest.size() < 4 || rest.front() != text[first] || !are_digits(rest.substr(1, 3)))
      return std::nullopt;
    digits += rest.substr(1, 3);
  }
  return digits;
}

std::optional<std::string> reading(std::string_view text, char decimal, char group) {
  const std::size_t mark = std::min(text.find(decimal), text.size());
  const std::optional<std::string> whole = ungrouped(text.substr(0, mark), group);
  std::string_view fraction = text.substr(std::min(mark + 1, text.size()));
  if (!whole || !are_digits(fraction) || whole->size() + fraction.size() == 0) return std::nullopt;
  fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
  return (whole->empty() ? "0" : *whole) + (fraction.empty() ? "" : "." + std::string{fraction});
}

/// In lower case, with each locale's spaces, apostrophes and minus sign as plain ones.
std::string plainly(std::string_view text) {
  std::string plain = lower_case(text);
  for (const auto& [from, to] : std::initializer_list<std::pair<std::string_view, char>>{
           {"\u00a0", ' '}, {"\u202f", ' '}, {"'", ' '}, {"\u2019", ' '}, {"\u2212", '-'}}) {
    for (std::size_t at = 0; (at = plain.find(from, at)) != std::string::npos;)
      plain.replace(at, from.size(), 1, to);
  }
  return plain;
}

}  // namespace

std::optional<CellNumber> read_cell_number(std::string_view text) {
  const std::string plain = plainly(text);
  std::string_view digits = trimmed(plain, " ");
  CellNumber number;
  for (const std::string_view unit : {"%", "ms", "ticks", "tick", "min", "s"}) {
    if (!number.unit.empty() || !digits.ends_with(unit)) continue;
    number.unit = unit;
    digits = trimmed(digits.substr(0, digits.size() - unit.size()), " ");
  }
  const std::string sign = digits.starts_with('-') ? "-" : "";
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  const std::string_view exponent = digits.substr(std::min(digits.find('e'), digits.size()));
  digits.remove_suffix(exponent.size());
  if (!exponent.empty() && !parse_number<int>(exponent.substr(exponent.starts_with("e+") ? 2 : 1)))
    return std::nullopt;

  const auto spelt = [&](char decimal, char group) -> std::optional<std::string> {
    const std::optional<std::string> read = reading(digits, decimal, group);
    return read ? std::optional{sign + *read + std::string{exponent}} : std::nullopt;
  };
  number.with_point = spelt('.', ',');
  number.with_comma = spelt(',', '.');
  return number.with_point || number.with_comma ? std::optional{number} : std::nullopt;
}

}  // namespace statecast
