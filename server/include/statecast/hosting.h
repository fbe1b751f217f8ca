// Passes events both ways between a game and the program that hosts it.
#pragma once

#include <functional>
#include <memory>

#include "statecast/external_values.h"
#include "statecast/ids.h"

namespace statecast {

/// An event that a behaviour emitted with `to: host`.
struct HostEvent {
  Tick tick;
  EntityId entity;
  std::string kind;
  std::string name;
  NamedArguments values;
};

/// Sends a host's events into a room. It may be copied, kept, and used from any thread.
class Inbox {
 public:
  /// The event arrives on one of the next ticks, and is recorded. Throws ArgumentError if the game
  /// has no such event, the values do not fit the event, or too many events are queued.
  void send(EntityId to, std::string_view event, const NamedArguments& values = {}) const;

  /// The room's name.
  const std::string& room() const;

 private:
  friend class HostBridge;
  struct Queue;

  std::shared_ptr<Queue> queue_;
};

/// Callbacks for every room. They are called in order, all on one thread, and never in a
/// replay. Any of them may be empty.
struct Hosting {
  /// Called before a room's first tick in this process. A resumed room has run before, on any node.
  std::function<void(const Inbox&, bool is_resumed)> on_start;
  std::function<void(const HostEvent&, const Inbox&)> on_event;
  /// Called after a room's last tick in this process. A moved room continues on another node,
  /// or when the server next starts.
  std::function<void(const Inbox&, bool has_moved)> on_end;
};

}  // namespace statecast
