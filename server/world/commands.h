// Everything that can reach a world from outside. A recording of these is a recording of the game.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "model/controls.h"
#include "statecast/ids.h"

namespace statecast {

struct Game;
struct Sources;

/// Spawns a player. `Changes::joined` tells which entity it became.
struct Join {
  std::vector<Word> parameters;  ///< The game's defaults, if empty.

  bool operator==(const Join&) const = default;
};

struct Leave {
  EntityId player;

  bool operator==(const Leave&) const = default;
};

/// A player's connection is lost, or is back.
struct Presence {
  EntityId player;
  bool is_connected = false;

  bool operator==(const Presence&) const = default;
};

struct Input {
  EntityId player;
  std::uint32_t sequence = 0;
  Tick view_tick;  ///< The tick that the client was showing, for lag compensation.
  InputState state;

  bool operator==(const Input&) const = default;
};

/// Who a player is. It changes no result, but lets a restarted server resume the player.
struct Identify {
  EntityId player;
  std::string user;        ///< Empty if anyone may join.
  std::string key_hash;    ///< The hash of the player's resume key, or empty.
  std::string parameters;  ///< What its token gave as join parameters. Only the host reads it.

  bool operator==(const Identify&) const = default;
};

/// Hot reload: a new version of the game takes over every entity. It is its tick's first command,
/// and later commands are for the new game, which must have passed `obstacle_to_reload`.
struct Reload {
  std::shared_ptr<const Game> game;
  std::shared_ptr<const Sources> sources;  ///< For a recording. The world does not read them.

  bool operator==(const Reload&) const = default;
};

/// An instruction from the host or an admin, or a client's message. It refers to things by
/// name, so it stays valid after a reload.
struct Order {
  enum class Type : std::uint8_t { SendEvent, SetVariable, ForceState, Stop, Spawn, Place, Remove };

  Type type = Type::SendEvent;
  EntityId entity;
  std::string name;         ///< Of the event, the variable or the kind, or the state's path.
  std::vector<Word> words;  ///< The payload, the value, or a place: X, Y, Z and yaw.
  EntityId sender;          ///< Of an event.

  bool operator==(const Order&) const = default;
};

/// A command that names something which does not exist does nothing.
using Command = std::variant<Join, Leave, Presence, Input, Order, Identify, Reload>;

/// The Reload among a tick's commands, or null.
inline const Reload* reload_among(std::span<const Command> commands) {
  return commands.empty() ? nullptr : std::get_if<Reload>(&commands.front());
}

/// Moves the oldest of `waiting`, at most `most` of them, to the commands of a tick.
template <typename Waiting>
void take_some(std::deque<Waiting>& waiting, std::size_t most, std::vector<Command>& commands) {
  for (; most > 0 && !waiting.empty(); --most, waiting.pop_front())
    commands.emplace_back(std::move(waiting.front()));
}

}  // namespace statecast
