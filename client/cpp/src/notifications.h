// What has arrived and is waiting for the timeline to reach it.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <variant>

#include "definitions.h"
#include "statecast/callbacks.h"

namespace statecast::client {

/// It keeps words rather than `Values`, so that it takes little more room than it did on the wire.
struct Emission {
  Entity entity = 0;
  std::string_view kind;
  const EventDefinition* definition = nullptr;
  std::vector<Word> payload;  ///< As many words as the definition has.
  std::uint32_t tick = 0;

  Event decode() const;
};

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
