// Join parameters as they are written on a command line.
#pragma once

#include <span>
#include <string>

#include "statecast/value.h"

namespace statecast::client {

/// What is wrong with NAME=VALUE; empty if nothing is.
std::string check_join(const std::string& setting);

/// A value is true, false or a number if it reads as one, and otherwise text. Quotes around it
/// force text. Each setting has passed `check_join`, and the last one of a name stands.
Values parse_join(std::span<const std::string> settings);

}  // namespace statecast::client
