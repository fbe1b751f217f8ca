// A value from outside a world, as its sender has it, before it is held against a declared type.
#pragma once

#include <array>
#include <map>
#include <string>
#include <variant>

namespace statecast {

/// A number also gives an int or an entity, and text the choice of an enum.
using Argument = std::variant<double, bool, std::string, std::array<double, 3>>;
using NamedArguments = std::map<std::string, Argument, std::less<>>;

}  // namespace statecast
