// What the UDP side of a server has done since it started, for /metrics.
#pragma once

#include <cstdint>

namespace statecast::udp {

struct Counters {
  std::uint64_t bytes_received = 0;  ///< Of whole datagrams, the refused ones too.
  std::uint64_t bytes_sent = 0;
  std::uint64_t packets_sent = 0;       ///< Those that carried messages.
  std::uint64_t packets_lost = 0;       ///< Those of them that were taken for lost.
  std::uint64_t datagrams_refused = 0;  ///< Malformed, forged, expired, replayed or duplicated.
};

}  // namespace statecast::udp
