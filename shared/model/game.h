// A compiled game: everything that is fixed before the first tick.
#pragma once

#include <set>

#include "model/animator_rules.h"
#include "model/behaviour.h"
#include "model/controls.h"
#include "model/field_keys.h"
#include "model/table.h"
#include "physics/motor.h"
#include "physics/navmesh.h"
#include "statecast/game_settings.h"

namespace statecast {

struct Program;

/// Rises only when a wrong result is corrected. It tells a replay why it differs, and tells a
/// client that it cannot predict.
inline constexpr std::uint32_t simulation_version = 2;

/// The variables through which a behaviour reads one control.
struct ControlVariables {
  const Variable* value = nullptr;  ///< Of a button, whether it is held.
  const Variable* pressed = nullptr;
  const Variable* released = nullptr;
};

/// A glTF file that clients may draw a kind with. The simulation never reads it.
struct Model {
  std::string file;  ///< As the game's file names it.
  Place place;
  std::string url;                        ///< The path from which clients fetch it.
  std::vector<std::string> hidden_parts;  ///< The names of nodes that clients do not draw.
  std::vector<Place> hidden_places;       ///< Where the game names each of `hidden_parts`.
};

/// How a client with no art of its own might draw a kind.
struct Look {
  /// The values are those of `wire::Shape`.
  enum class Shape : std::uint8_t { Figure, Box, Sphere, Cylinder };

  Shape shape = Shape::Figure;
  Vec3 size;
  std::uint32_t colour = 0;
  Fixed opacity;
};

/// The tile map from which a level was made.
struct TileMapInfo {
  std::string url;  ///< The path from which clients fetch what they draw of it.
  Fixed pixels_per_metre;
  std::size_t solid_tiles = 0;  ///< The cells that hold a tile in a layer that "solid" names.
};

/// What a sense of sight covers, for inspectors to draw.
struct ViewCone {
  Fixed range;
  Fixed field_of_view;  ///< Degrees from edge to edge.
};

struct Kind {
  KindId id{};
  Name name;
  Behaviour behaviour;
  Animator animator;  ///< Has no layers if the kind has none.
  AnimatorRules animator_rules;
  FieldKeys field_keys;
  std::vector<Sense> senses;
  std::vector<ViewCone> view_cones;
  std::vector<std::pair<std::string, SenseExplainer>>
      sense_explainers;  ///< With their senses' names.
  /// One for each of the game's controls, or none if the behaviour reads no input.
  std::vector<ControlVariables> controls;
  /// For lag compensation, if the kind reads input: the word that holds its player's lag in ticks.
  std::optional<Slot> lag;
  bool is_lag_compensated = false;  ///< Some search or projectile rewinds it.
  const Variable* team = nullptr;
  bool always_in_view = false;
  std::optional<Model> model;
  std::optional<Look> look;
  Motor motor;
  std::shared_ptr<const Navmesh> navmesh;  ///< Null if its paths are straight lines.
  LinkTypes links = LinkTypes{}.set();     ///< Those that its paths may take.

  const BodyShape& shape() const { return motor.shape(); }
};

/// The events that an entity hears as it starts on a link of each type, and as it leaves any.
struct LinkEvents {
  std::array<EventId, OffMeshLink::types> started{};
  EventId done{};
};

/// Entities that the game itself puts in the world.
struct Placement {
  KindId kind{};
  Word count = 1;
  std::optional<CompiledExpression> at;  ///< If empty, they are spread evenly over the level.
  CompiledExpression yaw;
  std::vector<Assignment> variables;
  Place place;
  /// For an unnamed object of a tile map: a hash of all that the map says of it. Otherwise zero.
  Hash map_object = 0;
};

/// The entities that clients get.
struct Players {
  /// They are what `player_joined` carries, and the expressions here read them from that event.
  std::vector<PayloadField> parameters;
  CompiledExpression kind;
  std::vector<Placement> placements;  ///< One for each kind that it may give.
};

/// An event that clients may send.
struct MessageType {
  std::string name;
  std::vector<PayloadField> fields;
  bool is_for_room = false;  ///< If not, it is for the sender's own entity.
  Fixed per_second;
  Word burst = 1;  ///< How many may come at once.
};

/// The events that a world sends to its room's machine, with the player as their sender.
inline constexpr std::string_view player_joined = "player_joined";
inline constexpr std::string_view player_dropped = "player_dropped";
inline constexpr std::string_view player_resumed = "player_resumed";
inline constexpr std::string_view player_left = "player_left";

/// One edit that gave states other paths. What is inside a state went with it.
struct Renaming {
  struct Change {
    std::string kind;
    std::string from;
    std::string to;
  };

  std::string id;  ///< Random, so that the edits of two servers are never confused.
  std::vector<Change> changes;
};

static_assert(KindSet::capacity == limits::kinds);

struct Game : GameDescription, std::enable_shared_from_this<Game> {
  std::string folder;  ///< What its places' files start with, if it was read from disk.
  std::shared_ptr<const Terrain> terrain;  ///< Null on flat ground.
  std::optional<LinkEvents> link_events;   ///< If the level has links.
  std::optional<TileMapInfo> tile_map;
  std::vector<Control> controls;
  EventTable events;
  /// The room parameters. They are constants, so `initial` has this game's own values.
  std::vector<PayloadField> parameters;
  /// Its tuning, and the level's points and entities as "level.gate".
  Constants constants;
  std::deque<Table> tables;
  /// The choices of every enum. Kinds, levels, routes and the keys of tables are choices too.
  std::set<std::string, std::less<>> choices;
  Definitions definitions;  ///< The named expressions that every file can use.
  std::deque<Kind> kinds;
  Type kind_type{Type::Enum};
  /// The names of its `levels`, of which the room parameter "level" picks one. May be empty.
  std::vector<std::string> levels;
  bool saves = false;  ///< A kind of player has a saved variable.
  std::optional<KindId> room;
  std::optional<Players> players;
  std::shared_ptr<const Program> program;  ///< Null unless players may predict.
  std::vector<MessageType> messages;
  std::vector<Placement> placements;  ///< The level's named entities come first.
  /// What it uses that is not built in: "action shout".
  std::set<std::string> extensions;
  /// The edits that led to this version, oldest first. Only a reload reads them.
  std::vector<Renaming> renamings;

  const Kind& operator[](KindId id) const { return kinds[index_of(id)]; }
  /// Nothing leaves it.
  Area ground() const { return Area::around(level.centre, level.width, level.depth); }
  /// Where a viewer with no player is: the level's centre, as near to height 0 as its solids are.
  /// In a side view, it is halfway up them.
  Vec3 middle() const {
    if (terrain && level.view == Level::View::Side)
      return level.centre + up((terrain->base() + terrain->summit()) / 2);
    return level.centre +
           up(terrain ? std::clamp(Fixed{}, terrain->base(), terrain->summit()) : Fixed{});
  }
  std::span<const Blocker> blockers() const {
    return terrain ? terrain->blockers() : std::span<const Blocker>{};
  }
  std::span<const PayloadField> join_parameters() const {
    return players ? players->parameters : std::span<const PayloadField>{};
  }
  template <typename Predicate>
  KindSet kinds_that(const Predicate& is_wanted) const {
    KindSet wanted;
    for (const Kind& kind : kinds) {
      if (std::invoke(is_wanted, kind)) wanted.insert(kind.id);
    }
    return wanted;
  }
  /// Null unless the name means what files may set on any entity: its owner, its velocity, or a
  /// part of that. A variable of the same name hides it.
  const Variable* find_settable_builtin(const Kind& kind, std::string_view builtin) const {
    const std::string_view whole = builtin.substr(0, builtin.find('.'));
    if (kind.id == room || kind.behaviour.find_variable(whole) != nullptr) return nullptr;
    for (const Variable& velocity : velocity_variables()) {
      if (velocity.name.text == builtin) return &velocity;
    }
    return builtin == owner_variable().name.text ? &owner_variable() : nullptr;
  }
  const Table* find_table(std::string_view table_name) const {
    const auto table = std::ranges::find(tables, table_name, &Table::name);
    return table == tables.end() ? nullptr : &*table;
  }
  /// The named expression that the kind's files mean by that name, or null. `kind` may be null.
  std::shared_ptr<const Definition> find_definition(const Kind* kind,
                                                    std::string_view defined) const {
    for (const Definitions* among :
         {kind != nullptr ? &kind->behaviour.definitions : &definitions, &definitions}) {
      if (const auto found = among->find(defined); found != among->end()) return found->second;
    }
    return nullptr;
  }
  const Kind* find_kind(std::string_view kind_name) const {
    const auto kind = std::ranges::find(
        kinds, kind_name, [](const Kind& k) -> std::string_view { return k.name.text; });
    return kind == kinds.end() ? nullptr : &*kind;
  }
};

}  // namespace statecast
