// From the floats of samples back to the simulation's numbers.
#pragma once

#include <cmath>

#include "statecast/fixed.h"

namespace statecast::client {

inline Fixed to_fixed(double number) {
  return Fixed::from_raw(std::llround(number * Fixed::scale));
}

}  // namespace statecast::client
