// What a server says about its game when a client joins.
#pragma once

#include <cstdint>
#include <map>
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

/// Who may see a variable of an entity.
enum class Visibility : std::uint8_t { All, Team, Owner };

/// A variable of a kind, a field of an event, a message or a record, or a column of a table.
struct FieldInfo {
  std::string name;
  VariableType type = VariableType::Float;
  /// Its bounds. The server refuses a message outside them. Of text, `max` is in characters.
  /// Of a list or a map, it counts elements.
  std::optional<double> min;
  std::optional<double> max;
  std::vector<std::string> choices;  ///< Of an enum. A row has "none".
  Visibility visible_to = Visibility::All;
  std::optional<Value> initial;  ///< Of a message's value: what it is if left out.
  std::size_t bytes = 0;         ///< Of text: the most UTF-8 that it holds.
  std::string table;             ///< Of a row: the name of its table.
  /// A record's fields, a list's element, or a map's key and then its element.
  std::vector<FieldInfo> members;
};

/// A table of constants, with only the columns that clients may see.
struct TableInfo {
  std::vector<FieldInfo> columns;
  std::vector<std::string> keys;                    ///< In the order of its file.
  std::map<std::string, Values, std::less<>> rows;  ///< By key. Each has a value for each column.
};

/// A message that the game lets a client send, or an event that it may emit.
struct MessageInfo {
  std::string name;
  std::vector<FieldInfo> fields;
};

struct StateInfo {
  std::string name;
  bool leaf = false;
};

/// How a client with no art of its own might draw a kind.
struct LookInfo {
  enum class Shape : std::uint8_t { Figure, Box, Sphere, Cylinder };

  Shape shape = Shape::Figure;
  Vector size;               ///< Along its own X, Y and Z.
  std::uint32_t colour = 0;  ///< 0xRRGGBB.
  double opacity = 1;
};

struct KindInfo {
  std::string name;
  std::vector<StateInfo> states;          ///< Parents come first. The first is the machine itself.
  std::vector<FieldInfo> variables;       ///< Those that clients may see.
  std::vector<std::string> clips;         ///< Of its animator.
  std::string model;                      ///< The path of its glTF model on the server, or empty.
  std::vector<std::string> hidden_parts;  ///< The names of that model's nodes that are not drawn.
  std::optional<LookInfo> look;
  bool always_in_view = false;
  bool playable = false;  ///< Clients may join as it.
  std::string sheet;      ///< The path of its Aseprite sheet on the server, or empty.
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
  /// How a 2D level is seen. From the top, a pixel is (X, Z); from the side, it is (X, -Y).
  enum class View : std::uint8_t { None, Top, Side };
  /// What a triangle stops: everything; bodies but not rays; or only bodies that come down on it.
  enum class Surface : std::uint8_t { Solid, SeeThrough, OneWay };

  /// Along X and along Z, round `centre`.
  double width = 0;
  double depth = 0;
  bool has_ground = true;                ///< Flat, at height 0.
  std::vector<float> vertices;           ///< X, Y and Z of each.
  std::vector<std::uint32_t> triangles;  ///< Three vertices each, counter-clockwise from outside.
  std::vector<std::uint32_t> colours;    ///< 0xRRGGBB for each triangle.
  std::vector<BlockerInfo> blockers;
  Vector centre;  ///< At height 0. It is the origin, unless the level is far from that.
  std::vector<Surface> surfaces;  ///< For each triangle.
  View view = View::None;
  double pixels_per_metre = 0;  ///< Of its tile map, if it has one.
  std::string tile_map;         ///< The path of that map on the server, as Tiled's JSON, or empty.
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
  std::vector<MessageInfo> events;
  std::vector<KindInfo> kinds;
  /// Those that have a visible column, or whose rows a client may be sent or may send.
  std::map<std::string, TableInfo, std::less<>> tables;

  /// The row's visible columns. Null if there is no such row, as for the key "none".
  const Values* find_row(std::string_view table, std::string_view key) const {
    const auto found = tables.find(table);
    if (found == tables.end()) return nullptr;
    const auto row = found->second.rows.find(key);
    return row != found->second.rows.end() ? &row->second : nullptr;
  }
};

}  // namespace statecast::client
