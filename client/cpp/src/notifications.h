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
struct PackedEvent {
  Entity entity = 0;
  std::string_view kind;
  const EventDefinition* definition = nullptr;
  std::vector<Word> payload;  ///< As many words as the definition has.
  std::uint32_t tick = 0;

  Event decode() const;
};

struct ViewEnter : ViewChange {};
struct ViewLeave : ViewChange {};
using Notification = std::variant<ViewEnter, StateChange, AnimatorChange, VariableChange, Event,
                                  PackedEvent, ClipEvent, ViewLeave, Gap>;

/// Gives notices back by tick and, within a tick, in the order in which they were added.
class NotificationQueue {
 public:
  static constexpr std::size_t most = 1 << 22;

  /// Moves them out of `notifications`. Throws FrameError if too many are waiting.
  void add(std::span<Notification> notifications);
  /// The next one that is due by `time`.
  std::optional<Notification> take(double time);

 private:
  std::deque<Notification> waiting_;
};

}  // namespace statecast::client
