// What has arrived and is waiting for the timeline to reach it.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <variant>

#include "emission.h"
#include "statecast/callbacks.h"

namespace statecast::client {

struct Arrival : ViewChange {};
struct Departure : ViewChange {};
using Notice = std::variant<Arrival, StateChange, AnimatorChange, VariableChange, Event, Emission,
                            ClipEvent, Departure, Gap>;

/// Gives notices back by tick and, within a tick, in the order in which they were added.
class NoticeQueue {
 public:
  static constexpr std::size_t most = 1 << 22;

  /// Moves them out of `notices`. Throws FrameError if too many are waiting.
  void add(std::span<Notice> notices);
  /// The next one that is due by `time`.
  std::optional<Notice> take(double time);

 private:
  std::deque<Notice> waiting_;
};

}  // namespace statecast::client
