// Between a game and the program that hosts it: events out, and events in.
#pragma once

#include <functional>
#include <memory>

#include "statecast/external_values.h"
#include "statecast/ids.h"

namespace statecast {

/// What a behaviour emitted `to: host`.
struct HostEvent {
  Tick tick;
  EntityId entity;
  std::string kind;
  std::string name;
  NamedArguments values;
};

/// A host's way into a room. It may be copied, kept, and used from any thread.
class Inbox {
 public:
  /// The event arrives on one of the next ticks, and is recorded. Throws ArgumentError if the game
  /// does not know it, the values do not fit it, or too many are waiting.
  void send(EntityId to, std::string_view event, const NamedArguments& values = {}) const;

  /// The room's name.
  const std::string& room() const;

 private:
  friend class Liaison;
  struct Queue;

  std::shared_ptr<Queue> queue_;
};

/// These are called for every room, between ticks and all on one thread, and never in a replay. Any
/// may be empty.
struct Hosting {
  /// Before its first tick in this process. A resumed room has run before, here or elsewhere.
  std::function<void(const Inbox&, bool is_resumed)> on_start;
  std::function<void(const HostEvent&, const Inbox&)> on_event;
  /// After its last tick in this process. A room that has moved goes on at another node.
  std::function<void(const Inbox&, bool has_moved)> on_end;
};

}  // namespace statecast
