// What a server says about its game when a client joins.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "statecast/value.h"

namespace statecast::client {

/// Names an entity for as long as it lives. Zero is nobody.
using Entity = std::uint32_t;

enum class ControlType : std::uint8_t { Button, Axis, Stick, Angle, Point, Entity };

struct ControlInfo {
  std::string name;
  ControlType type = ControlType::Button;
};

/// One of the values of a message.
struct FieldInfo {
  std::string name;
  VariableType type = VariableType::Float;
  /// The bounds outside which the server refuses it. Of text, `max` is in bytes.
  std::optional<double> min;
  std::optional<double> max;
  std::vector<std::string> choices;  ///< Of an enum.
};

/// A message that the game lets a client send.
struct MessageInfo {
  std::string name;
  std::vector<FieldInfo> fields;
};

/// A box that is solid while its entity's `Sample::blocks()`.
struct BlockerInfo {
  Entity entity = 0;
  Vector position;           ///< The middle of its underside.
  Vector size;               ///< Along its own X, Y and Z.
  double yaw = 0;            ///< Degrees.
  std::uint32_t colour = 0;  ///< 0xRRGGBB.
};

/// The solid world, in metres.
struct LevelInfo {
  /// Along X and along Z, centred on the origin.
  double width = 0;
  double depth = 0;
  bool has_ground = true;                ///< Flat, at height 0.
  std::vector<float> vertices;           ///< X, Y and Z of each.
  std::vector<std::uint32_t> triangles;  ///< Three vertices each, counter-clockwise from outside.
  std::vector<std::uint32_t> colours;    ///< 0xRRGGBB for each triangle.
  std::vector<BlockerInfo> blockers;
};

struct GameInfo {
  std::string name;
  int tick_rate = 0;           ///< Ticks per second.
  int send_interval = 0;       ///< Ticks between frames.
  int heartbeat_interval = 0;  ///< Ticks between frames when nothing changes.
  Entity player = 0;           ///< The entity that this client controls.
  Entity room = 0;             ///< The room's own machine, if the game has one.
  bool is_replay = false;      ///< The server is playing a recording, and there is no player.
  double view_radius = 0;      ///< Metres.
  /// How far a sampled position (metres) and yaw (degrees) may be from the server's.
  double position_tolerance = 0;
  double yaw_tolerance = 0;
  LevelInfo level;
  std::vector<ControlInfo> controls;
  std::vector<MessageInfo> messages;
};

}  // namespace statecast::client
