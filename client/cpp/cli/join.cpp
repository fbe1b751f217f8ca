#include "join.h"

#include <charconv>
#include <cmath>

namespace statecast::client {
namespace {

Value parse_value(std::string_view text) {
  if (text == "true" || text == "false") return text == "true";
  const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                      (text.front() == '"' || text.front() == '\'');
  if (quoted) return text.substr(1, text.size() - 2);

  double number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  // "Nan" and "Infinity" are more likely to be names.
  if (error == std::errc{} && stop == text.data() + text.size() && std::isfinite(number))
    return number;
  return text;
}

}  // namespace

std::string check_join(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  return equals == 0 || equals == std::string::npos ? "must be NAME=VALUE" : "";
}

Values parse_join(std::span<const std::string> settings) {
  Values values;
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    values[std::string{setting.substr(0, equals)}] = parse_value(setting.substr(equals + 1));
  }
  return values;
}

}  // namespace statecast::client
