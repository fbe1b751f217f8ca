// Queues received changes until the timeline reaches their ticks and their callbacks fire.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <variant>

#include "definitions.h"
#include "statecast/callbacks.h"

namespace statecast::client {

/// An event that a behaviour emitted. It stays packed in words until its callback, to save memory.
struct PackedEvent {
  Entity entity = 0;
  std::string_view kind;
  const EventDefinition* definition = nullptr;
  std::vector<Word> payload;  ///< Its fields, and then exactly the elements that they count.
  std::uint32_t tick = 0;

  Event decode() const;
};

struct ViewEnter : ViewChange {};
struct ViewLeave : ViewChange {};
using Notification = std::variant<ViewEnter, StateChange, AnimatorChange, VariableChange, Event,
                                  PackedEvent, ClipEvent, ViewLeave, Gap>;

/// One function for every key, since each use of `stable_sort` adds kilobytes to the web's client.
void sort_by(std::span<Notification> notifications, std::uint32_t (*key)(const Notification&));

/// Returns notifications by tick and, within a tick, in the order in which they were added.
class NotificationQueue {
 public:
  static constexpr std::size_t most = 1 << 22;

  /// Moves them out of `notifications`. It is a fault if too many are waiting.
  void add(std::span<Notification> notifications, Validator& validator);
  /// The next notification that is due by `time`.
  std::optional<Notification> take(double time);

 private:
  std::deque<Notification> waiting_;
};

}  // namespace statecast::client
