// The callbacks through which a session reports changes to the game.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "statecast/game.h"
#include "statecast/value.h"

namespace statecast::client {

/// An entity came into view, or left it.
struct ViewChange {
  Entity entity = 0;
  std::string_view kind;
  std::uint32_t tick = 0;
};

/// A behaviour entered a state.
struct StateChange {
  Entity entity = 0;
  std::string_view kind;
  std::string_view state;
  bool leaf = false;
  std::uint32_t tick = 0;
};

/// A layer of an animator entered a state.
struct AnimatorChange {
  Entity entity = 0;
  std::string_view kind;
  std::string_view layer;
  std::string_view state;
  std::uint32_t tick = 0;
};

/// A clip that a layer is playing passed one of its events.
struct ClipEvent {
  Entity entity = 0;
  std::string_view kind;
  std::string_view layer;
  std::string_view clip;
  std::string_view name;
  double weight = 0;  ///< Of the clip in its state: each clip of a blend fires its own events.
  std::uint32_t tick = 0;
};

/// A variable took another value or rate, or was revealed or hidden. Sample `tick` for the value.
struct VariableChange {
  Entity entity = 0;
  std::string_view kind;
  std::string_view name;
  std::uint32_t tick = 0;
};

/// A behaviour fired a trigger, or emitted an event. An emitting entity need not be in view.
struct Event {
  Entity entity = 0;
  std::string_view kind;
  std::string_view name;
  std::uint32_t tick = 0;
  Values values;  ///< One for each of the event's fields. A trigger has none.
};

/// The server refused a message, or the message could not be delivered. The session goes on.
struct Refusal {
  std::string name;    ///< Of the message.
  std::string reason;  ///< For people; safe to print.
  /// It was sent and never confirmed, so the server may have acted on it.
  bool may_have_arrived = false;
};

/// The client missed the ticks from `from` up to `tick`. Every entity has just left, and those
/// that are still in view enter again.
struct Gap {
  std::uint32_t from = 0;
  std::uint32_t tick = 0;
  /// The timeline has started again on `tick`, which may be before `from`: the game was reloaded,
  /// the server carried on after a crash, a replay has sought, or the player has travelled.
  bool restarted = false;
  /// `Session::game()` gives another version of the game. The version that it replaces stays valid
  /// until the next such gap.
  bool reloaded = false;
  /// The player has arrived in another room, whose entities, player and level are its own.
  bool travelled = false;
};

enum class Reason : std::uint8_t {
  // The server said goodbye. The values are those on the wire.
  Shutdown,
  VersionMismatch,
  Malformed,
  TooLarge,
  TooFast,
  TooSlow,
  Silent,
  Full,
  BadParameters,  ///< Also without a goodbye, if they do not fit in a message.
  Unauthorized,
  Expired,
  Replaced,
  Moved,  ///< The room has gone to another node, and was not found there in time.
  RoomClosed,
  Travel,       ///< The game sent the player to another room, which could not be reached in time.
  Unavailable,  ///< The server cannot load the player's save.
  Other = 100,  ///< For a reason that this version does not know.

  // The client ended it.
  Left,
  BadUrl,
  Unreachable,
  ConnectionLost,
  ServerSilent,
  BadFrame,
};

struct Closure {
  Reason reason = Reason::Left;
  std::string message;  ///< For people; safe to print.
};

/// Each fires once, when the timeline reaches its tick. Those of one tick fire in the order listed
/// here. Any may be left empty. A callback may sample, set controls, send and close, but must not
/// update, move or destroy its session. The names last as long as the session.
struct Callbacks {
  std::function<void(const ViewChange&)> on_enter;
  std::function<void(const StateChange&)> on_state;
  std::function<void(const AnimatorChange&)> on_animator;
  std::function<void(const VariableChange&)> on_change;
  std::function<void(const Event&)> on_event;
  std::function<void(const ClipEvent&)> on_clip_event;
  std::function<void(const ViewChange&)> on_leave;
  /// A refusal has no tick, so this fires in the next update.
  std::function<void(const Refusal&)> on_refusal;
  /// On its tick, after the leaves that it causes and before anything else.
  std::function<void(const Gap&)> on_gap;
  /// The final callback. Changes that had arrived fire first, without waiting for their ticks.
  std::function<void(const Closure&)> on_close;
};

}  // namespace statecast::client
