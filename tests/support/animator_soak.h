// Soak-tests an animator with random parameters, and checks that server, client and twin agree.
#pragma once

#include "content/load.h"

namespace statecast::test {

/// Unoptimised and sanitised, a tick takes fifty times as long, so soaks are shorter there.
#ifdef NDEBUG
inline constexpr bool is_optimised = true;
#else
inline constexpr bool is_optimised = false;
#endif

/// Throws at the first tick on which a layer's weights do not sum to 1 (direct blends aside), a
/// client's sample or clip events differ from the server's, or the hash differs from that of `twin`
/// run without sleep. Gives the number of states that were entered.
std::size_t soak(const Content& content, const Content& twin, Ticks ticks, std::uint64_t seed);

}  // namespace statecast::test
