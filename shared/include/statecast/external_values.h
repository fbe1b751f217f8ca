// Values as a host or a client writes them, before they are checked against a declared type.
#pragma once

#include <array>
#include <map>
#include <stdexcept>
#include <string>
#include <variant>

namespace statecast {

/// An int or an entity is given as a number, and the choice of an enum as a string.
using Argument = std::variant<double, bool, std::string, std::array<double, 3>>;
using NamedArguments = std::map<std::string, Argument, std::less<>>;

/// A value does not fit its declaration. The message is safe to print, and to show to the sender.
class ArgumentError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace statecast
