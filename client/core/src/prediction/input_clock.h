// Estimates, from the server's receipts, the tick that an input sent now will arrive in time for.
#pragma once

#include <list>

#include "statecast/ids.h"
#include "statecast/session.h"
#include "wire/frame_generated.h"

namespace statecast::client {

class InputClock {
 public:
  /// `tick` is that of the frame that answered the Hello, `round_trip` after the Hello was sent.
  InputClock(int tick_rate, Tick tick, Seconds round_trip, Seconds now);

  /// The tick whose input is due now. The clock corrects small errors by changing speed.
  double follow(Seconds now);
  void note_sent(Tick tick, Seconds now);
  void observe(const wire::Receipt& receipt, Tick frame_tick, Seconds now);
  Seconds round_trip() const { return round_trip_; }

 private:
  double tick_rate_;
  double offset_;  ///< From our own clock, in ticks.
  /// The offset that the slowest input needed, in the current time window and in the previous one.
  double needed_, needed_earlier_;
  Seconds window_start_, followed_, round_trip_;
  std::list<std::pair<Tick, Seconds>> sent_;
};

}  // namespace statecast::client
