// Games of random statecharts that use every part of the language, for property tests.
#pragma once

#include "content/sources.h"

namespace statecast::test {

/// A room and three entities. Each state Sn keeps the variable in_Sn at its entries less its exits.
/// The machines listen for the events e0 to e2, and read the variables a, b, flag and go.
Files random_game(std::uint64_t seed);

}  // namespace statecast::test
