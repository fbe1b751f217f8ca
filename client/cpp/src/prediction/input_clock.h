// Which tick an input that is sent now will be in time for, judged from the server's receipts.
#pragma once

#include <deque>

#include "statecast/ids.h"
#include "statecast/session.h"
#include "wire/frame_generated.h"

namespace statecast::client {

class InputClock {
 public:
  /// Starts from the frame that answered the Hello, `round_trip` after that went.
  InputClock(int tick_rate, Tick tick, Seconds round_trip, Seconds now);

  /// The input for a tick is due as this reaches it. It speeds up and slows down, rather than jump.
  double follow(Seconds now);
  void note_sent(Tick tick, Seconds now);
  void observe(const wire::Receipt& receipt, Tick frame_tick, Seconds now);
  Seconds round_trip() const { return round_trip_; }

 private:
  double tick_rate_;
  double offset_;  ///< From our own clock, in ticks.
  /// The offset that the slowest input needed, in this window of time and in the last.
  double needed_, needed_earlier_;
  Seconds window_start_, followed_, round_trip_;
  std::deque<std::pair<Tick, Seconds>> sent_;
};

}  // namespace statecast::client
