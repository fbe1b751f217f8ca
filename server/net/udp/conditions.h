// Simulated latency, jitter and packet loss, for trying a game over a bad network on one machine.
#pragma once

#include <chrono>

namespace statecast::udp {

struct Conditions {
  std::chrono::milliseconds latency{};  ///< Added to the round trip: half of it each way.
  std::chrono::milliseconds jitter{};   ///< The most that is added to that, again half each way.
  double loss = 0;                      ///< The share of packets lost each way, from 0 to 1.

  bool is_perfect() const { return latency.count() == 0 && jitter.count() == 0 && loss == 0; }
};

}  // namespace statecast::udp
