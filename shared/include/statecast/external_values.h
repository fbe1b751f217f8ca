// Values as a host or a client writes them, before they are checked against a declared type.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace statecast {

struct Elements;

/// An int or an entity is given as a number, and the choice of an enum or a row's key as a string.
using Argument = std::variant<double, bool, std::string, std::array<double, 3>, Elements>;
using NamedArguments = std::map<std::string, Argument, std::less<>>;

/// A list, a map or a record.
struct Elements {
  std::vector<Argument> values;
  /// A name for each value: a map's keys as text, or a record's fields. Absent for a list.
  std::optional<std::vector<std::string>> names;
};

inline bool operator==(const Elements& a, const Elements& b) {
  return a.names == b.names && a.values == b.values;
}
inline bool operator<(const Elements& a, const Elements& b) {
  if (a.names != b.names) return a.names < b.names;
  return std::lexicographical_compare(a.values.begin(), a.values.end(), b.values.begin(),
                                      b.values.end(), std::less<>{});
}

/// A value does not fit its declaration. The message is safe to print, and to show to the sender.
class ArgumentError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace statecast
