// A simulated player, for load tests with and without a network.
#pragma once

#include <span>

#include "model/controls.h"
#include "statecast/ids.h"
#include "statecast/random.h"

namespace statecast {

/// Every one to three seconds it points each stick, axis and angle somewhere new, and tosses a coin
/// to hold the button named "run". It taps each other button about every five seconds.
class Bot {
 public:
  Bot(std::uint64_t seed, Ticks tick_rate) : random_(scramble(seed)), tick_rate_(tick_rate) {}

  /// The input for the next tick.
  const InputState& next(std::span<const Control> controls);

 private:
  Random random_;
  Ticks tick_rate_;
  Ticks ticks_to_change_ = 0;
  InputState input_;
};

}  // namespace statecast
