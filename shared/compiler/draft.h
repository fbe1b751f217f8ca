// A game while it is being compiled, and the passes that compile it.
//
// Every kind is declared (states, variables, senses) before any is defined (conditions, actions),
// because one kind's conditions can read another's variables.
#pragma once

#include "compiler/compile.h"
#include "compiler/expression/compile.h"
#include "compiler/grammar.h"
#include "compiler/tile_level.h"
#include "model/part_call.h"

namespace statecast {

/// What one file says about a state. A state that includes files has several sources.
struct StateSource {
  Fields fields;
  const Tuning* tuning = nullptr;
  bool is_file = false;  ///< It is the top of a behaviour file.
};

/// Where a layer's states and machines are written, in the order of their indices.
struct LayerDraft {
  const Node* node = nullptr;
  std::vector<const Node*> states;
  std::vector<const Node*> machines;
  std::map<std::string, Destination> paths;
};

struct AnimatorDraft {
  Node document;                      ///< Merged with the files that it includes.
  const Tuning* tuning = nullptr;     ///< The behaviour's tuning, if the animator is inline.
  std::set<std::string> added_clips;  ///< The clips that no included file has.
  std::vector<LayerDraft> layers;
};

/// "Patrol (next point)", or "Patrol (next point 2)" if that is taken.
std::string unused_word_name(std::string_view owner, std::string_view what,
                             std::span<const Name> taken);

/// What prediction needs to know of a transition, beyond what the compiled game keeps.
struct TransitionDraft {
  PartCalls run;
  std::set<std::string> constants;  ///< The tuning in its times.
};

/// The same of a state.
struct StateDraft : StateCalls {
  std::deque<TransitionDraft> transitions;
  std::set<std::string> constants;
};

struct KindDraft {
  Kind& kind;
  std::vector<std::vector<StateSource>> sources;  ///< By state.
  std::optional<AnimatorDraft> animator;
  Definitions actions;  ///< The named actions of its files.
  std::size_t transition_count = 0;
  std::set<std::string> send_ids;
  std::vector<Node> cancel_ids;
  std::vector<StateDraft> states;
  /// The names in the constants of each variable's bounds, by its key, and of the animator.
  std::map<Word, std::set<std::string>> constants_of_bounds;
  std::set<std::string> constants_of_animator;
  Place body_place;
  bool walks = false;                ///< It has an activity that may move it.
  Pathfinder* pathfinder = nullptr;  ///< Null unless it has a navmesh.

  /// Adds a persistent word to the record.
  Slot add_word(std::string name, Word initial = 0);

  /// It has a body of its own, and no use for paths.
  bool is_prop() const { return kind.shape().is_declared && !walks && kind.senses.empty(); }
};

struct GameDraft {
  Game& game;
  const Documents& documents;
  const Vocabulary& vocabulary;
  Diagnostics& diagnostics;
  const LevelBaker& baker;
  const SpriteSheets& sheets;
  SourceIndex* index;  ///< Null unless an editor has asked for it.

  Tuning tuning;  ///< With the level's points and entities, as "level.gate".
  std::deque<Tuning> file_tunings;
  std::deque<KindDraft> kinds;
  Definitions actions;  ///< The named actions that every file can use.
  /// The named expressions and actions that ought to be used, and those that are, by their places.
  std::map<std::string, std::shared_ptr<const Definition>> own_definitions;
  std::set<std::string> used_definitions;
  std::vector<Hash> table_hashes;
  std::size_t table_words = 0;
  Type route_type{Type::Enum};
  Constants
      other_levels_names;  ///< What behaviours read for a point or an entity that is not here.
  std::size_t nodes_used = 0;
  /// A file or a tile map could not be used, so many names will seem missing.
  bool is_incomplete = false;

  struct BakedNavmesh {
    std::shared_ptr<const Navmesh> navmesh;  ///< Null after an error.
    std::unique_ptr<Pathfinder> pathfinder;
  };
  struct StandingPlace {
    enum class Use : std::uint8_t { Link, Route, MapRoute };

    Vec3 point;
    Place place;
    Use use = Use::Link;
  };
  std::vector<std::string> kinds_of_objects;        ///< Those that a tile map's objects may be.
  std::map<std::string, Tiles, std::less<>> tiles;  ///< By the name of their level.
  std::optional<TileLevel> tile_level;
  std::string level_name;  ///< Empty in a game of one level.
  Place level_place;
  bool has_navmeshes = true;  ///< If not, every path is a straight line.
  std::map<std::array<Fixed, 4>, BakedNavmesh> navmeshes;  ///< By the size of their bodies.
  // These parts of the level are checked once the bodies are known.
  std::vector<StandingPlace> standing_places;
  std::vector<std::pair<Face, Place>> ramps;

  Fields fields(const Node& node, const Form& form) const {
    return {node, form.what, form.keys, diagnostics};
  }
  std::optional<std::size_t> choice(const Node& node, const Choices& among) const;
  /// A document, charged against `limits::game_nodes`. Null once an error has been reported.
  const Node* open(const Node& reference);
  /// Counts one use of a node against that limit. False once the limit is passed.
  bool charge(const Node& node, const Place& use);
  /// Whether the key of a map's item will do as the name of `what`; reports it if not.
  bool check_name(const Node& item, std::string_view what) const;
};

/// The place where an expression is written, which decides what its names mean.
class Context final : public Scope {
 public:
  explicit Context(GameDraft& game, const Tuning* file_tuning = nullptr, KindDraft* owner = nullptr,
                   StateId in_state = StateId::Root)
      : draft(game), tuning(file_tuning), kind(owner), state(in_state) {}

  GameDraft& draft;
  const Tuning* tuning;
  KindDraft* kind;  ///< Null where only constants can be used.
  StateId state;
  std::span<const EventId> events;     ///< The events that `event.` may refer to.
  std::span<const PayloadField> join;  ///< What `join.` may name.
  bool has_other = false;              ///< It is inside a search, where `other` is what was found.
  bool is_in_exchange = false;         ///< Its actions may have to be undone.
  using Local = std::pair<std::string, Symbol>;
  /// From loops, "let" and a named action's parameters; innermost last.
  std::vector<Local> locals;
  std::size_t bindings = 0;  ///< The values and named actions that this is inside.
  Slot local_words = 0;      ///< With those that a named action hides.
  std::vector<const Definition*> enclosing_actions;
  std::vector<std::string_view> enclosing_parts;  ///< Outermost first; the last is being made.
  /// Where the variables that actions set are noted.
  std::vector<const Variable*>* sets = nullptr;
  Hash* constants_read = nullptr;              ///< A hash of the constants that have been read.
  PartCalls* calls = nullptr;                  ///< Where the parts that are made are noted.
  std::set<std::string>* constants = nullptr;  ///< Where the names in constants are noted.

  Diagnostics& diagnostics() const { return draft.diagnostics; }
  Behaviour& behaviour() const { return kind->kind.behaviour; }

  // After reporting an error these give a harmless value, so that compiling can go on.
  CompiledExpression expression(const Node& node, const Expected& expected);
  std::optional<Constant> constant(const Node& node, const std::optional<Type>& type,
                                   bool is_plain = false);
  /// A float or, if `whole`, an int from `low` to `high`. `otherwise` if `node` is null.
  Fixed number(const Node* node, Fixed otherwise, Fixed low, Fixed high, bool whole = false);
  Word integer(const Node* node, Word otherwise, Word low, Word high);
  /// Reads a box's size.
  Vec3 size(const Node& node);
  /// Zero if `node` is null.
  Ticks duration(const Node* node);
  std::optional<StateId> find_state(const Node& name) const;
  /// `name` is a part of the scalar's text.
  std::optional<StateId> find_state(const Node& scalar, std::string_view name) const;
  std::optional<KindId> find_kind(const Node& name) const;
  EventId event(const Node& name) const;
  /// A variable of `of` that files may set.
  const Variable* settable(const Node& name, const Kind& of) const;
  /// The first values of a new entity's variables. If `is_plain`, text needs no quotes.
  std::vector<Assignment> assignments(std::span<const Node> entries, const Kind& of,
                                      bool is_plain = false);
  /// The context of a definition's body, if it is used here.
  Context within(const Definition& definition) const;
  /// Adds text that the state's activity or rates use to the hashes that a reload compares.
  void note_activity_text(const Node& node) const;
  /// False, after an error, if nothing more can be nested here.
  bool may_nest(const Place& place) const;

  std::optional<Symbol> find(std::string_view name) override;
  Symbol member(std::string_view name) override;
  Symbol in_state(std::string_view name) override;
  Symbol member_in_state(std::string_view name) override;
  std::optional<Symbol::Defined> definition(std::string_view name) override;
  void note_use(const Definition& definition) override;
  void note_table(const Table& table) override;
  void note_state(const StateMention& mention) const override;
  const Game* game_of_tables() const override { return &draft.game; }
  const Game* game_of_members() const override { return kind != nullptr ? &draft.game : nullptr; }
  std::vector<std::string> names() const override;
  Ticks tick_rate() const override { return draft.game.settings.tick_rate; }

 private:
  std::optional<Symbol> find_on_entity(std::string_view name);
  std::optional<Symbol> find_on_event(std::string_view name) const;
  Symbol find_on_join(std::string_view name) const;
};

/// Null, after an error, unless `name` is a kind other than the room's.
const Kind* read_kind(const Game& game, const Node& name, Diagnostics& diagnostics);

// names.cpp
/// Throws NameError unless `name`, seen from `from`, means exactly one state.
StateId resolve_state(const Behaviour& behaviour, std::string_view name, StateId from);

// levels.cpp
/// The game's "level", or its "levels".
std::span<Node> levels_in(Node& game);
/// Gives a game with "levels" the room parameter that picks one. Call it before the overrides.
void add_level_parameter(Node& game);
/// Merges into each level the files that it includes. Call it before the overrides too.
void include_level_files(GameDraft& draft, Node& game);
/// Reads the levels' tile maps, and declares the names of the levels and of all their routes.
void declare_levels(GameDraft& draft, const Fields& game);
/// The level that this version of the game is for. Call it once the parameters are declared.
const Node& choose_level(GameDraft& draft, const Fields& game);

// table/tables.cpp
void read_tables(GameDraft& draft, std::span<const Node> entries);

// definitions.cpp
/// The "define" and "actions" of the game's file, and the libraries that it names.
void declare_game_definitions(GameDraft& draft, const Fields& game);
void declare_library_events(GameDraft& draft, const Fields& game);
/// Call it once the kind's variables are declared.
void declare_definitions(GameDraft& draft, KindDraft& kind);
void warn_of_unused_definitions(GameDraft& draft);

// scoped_actions.cpp
/// Null unless the name is that of a named action.
const Definition* find_named_action(const Context& context, std::string_view name);
/// `arguments` is what the file writes after the action's name.
Action read_named_action(Context& context, const Definition& action, const Node& arguments,
                         const Place& place);
/// `body` is the actions that follow the "let" in its list.
Action read_let(Context& context, const Node& values, std::span<const Node> body);

// changes.cpp
/// The entries of a "set".
std::vector<Assignment> read_assignments(Context& context, std::span<const Node> entries);
/// Its variable is null after an error. `value` and `index` may be null.
Assignment read_edit(Context& context, Edit edit, const Node& target, const Node* value,
                     const Node* index);

// declared_types.cpp
/// A type's name, or a list of choices. A float after an error.
Type read_type(Context& context, const Node& node);
/// The "type" of a declaration, with the keys that go with it.
Type read_type(Context& context, const Fields& fields);
/// The type of an element, a field or an event's value, in either of those forms.
Type read_value_type(Context& context, const Node& node);
/// An enum that may be none.
Type level_type(const Game& game);

// level.cpp
/// An entity that a level places, which `read_placements` reads once the kinds are known.
struct LevelEntity {
  Node entry;
  const TileMap::Object* object = nullptr;  ///< Null unless it is from a tile map.

  bool is_named() const { return object == nullptr || !object->name.empty(); }
};
/// Its named entities take the ids from `first` on.
std::vector<LevelEntity> read_level(GameDraft& draft, const Node& node, EntityId first);
/// Lets expressions read a point or an entity as "level.KEY".
void name_in_level(GameDraft& draft, const Node& entry, const Constant& value);
std::uint32_t read_colour(const GameDraft& draft, const Fields& fields);

// level_checks.cpp
std::string text_of(const Vec3& point);
bool check_within_level(const GameDraft& draft, const Vec3& point, const Place& place);
void check_spawn_point(const GameDraft& draft, const KindDraft& kind, const Vec3& point,
                       const Place& place);
/// Checks the routes, links and ramps, once the kinds have their navmeshes.
void check_level_for_bodies(const GameDraft& draft);

// bodies.cpp
/// `node` is null for a kind with no "body".
void declare_body(GameDraft& draft, KindDraft& kind, const Node* node);
/// Call it once the kind's states are defined.
void define_body(GameDraft& draft, KindDraft& kind);
/// Bakes the kind's navmesh, unless it has one or has no use for one.
void require_navmesh(GameDraft& draft, KindDraft& kind);

// placements.cpp
void read_placements(GameDraft& draft, std::span<const LevelEntity> entities,
                     std::span<const Node> spawns);
/// A kind's name, or an expression that picks a kind. Empty after an error.
std::optional<CompiledExpression> read_choice_of_kind(Context& context, const Node& node,
                                                      bool may_draw);
/// Call it after `declare_join_parameters`.
void read_players(GameDraft& draft, const Fields& fields);

// events.cpp
void declare_events(GameDraft& draft, std::span<const Node> entries);
bool are_alike(std::span<const PayloadField> a, std::span<const PayloadField> b);
void declare_message(GameDraft& draft, const Node& entry);
void declare_room_parameters(GameDraft& draft, std::span<const Node> entries);
void declare_join_parameters(GameDraft& draft, const Fields& players);
/// Declares an event that the engine sends, whether or not a behaviour listens.
EventId offer_event(GameDraft& draft, std::string_view name, const Place& place);

// variables.cpp
/// Whether the key of `item` may name a value in expressions. Reports it if not.
bool check_value_name(const GameDraft& draft, const Node& item, std::string_view what);
Range read_bounds(Context& context, const Fields& fields, const Type& type);
/// The "initial" of a declaration, or the blank value that is nearest to its bounds.
Constant read_initial(Context& context, const Fields& fields, const Type& type, Range bounds);
/// Evaluates a file's constants in order, each in turn replaced by any of `overrides`.
void read_tuning(std::span<const Node> entries, const Tuning& overrides, const Context& context,
                 Tuning& tuning);
/// Gives a variable its words. Null if the name is taken.
Variable* add_variable(const Context& context, Variable variable,
                       const Constant* initial = nullptr);
void declare_variables(GameDraft& draft, KindDraft& kind);
/// Reports an error if the kind has no team.
void require_team(const GameDraft& draft, const Kind& kind, const Place& place);
void declare_controls(const Context& context);
void define_latches(GameDraft& draft, KindDraft& kind);

// redeclarations.cpp
/// An entry of "variables" or "senses", in a file that is part of `state`.
struct Declaration {
  const Node* entry = nullptr;
  const Tuning* tuning = nullptr;
  StateId state{};
  /// An earlier declaration of the same name. If `is_overruled`, that is in an including file, and
  /// wins. Otherwise it is in a sibling file, and the two must agree.
  const Declaration* earlier = nullptr;
  bool is_overruled = false;
};

/// The entries under `key` in all of a kind's files, outer files first.
std::deque<Declaration> declarations_of(const KindDraft& kind, std::string_view key);

/// Whether a declaration says just what the earlier one does, with the same tuning: under `key`,
/// or as a whole if that is empty.
bool repeats_earlier(const Declaration& declaration, std::string_view key = "");

void report_disagreement(const Declaration& declaration, Diagnostics& diagnostics);

// state_tree.cpp
void declare_states(GameDraft& draft, KindDraft& kind, const Node& file,
                    std::span<const Node> tuning);

// states.cpp
void define_states(GameDraft& draft, KindDraft& kind);
/// "done.state.NAME", or the state's whole path if it has a namesake. Empty if the table is full.
std::optional<EventId> completion_event(GameDraft& draft, const Behaviour& behaviour, StateId id);

// transitions.cpp
void define_transitions(Context& context, std::span<const Node> nodes);
/// Checks that states can be entered together.
std::vector<StateId> read_targets(const Context& context, std::span<const Node> names);

// layout.cpp
/// Places headers and frames in the record, and orders each state's candidates.
void lay_out(KindDraft& kind);

// cycles.cpp
void refuse_endless_cycles(const Behaviour& behaviour, Diagnostics& diagnostics);

// animator/file.cpp
void declare_animator(GameDraft& draft, KindDraft& kind);
void define_animator(GameDraft& draft, KindDraft& kind);

// animator/layers.cpp
/// Makes the variable that a name such as "playing.Attack" stands for. Throws NameError.
void declare_animator_output(const Context& context, std::string_view name);

// part_arguments.cpp
/// Checks the keys of a part's map. `what` names the map in messages, and `sense` is what the file
/// calls the sense, or empty. Each answer is noted in `call`.
std::unique_ptr<Arguments> read_arguments(Context& context, Node written, std::string_view what,
                                          std::span<const Key> keys, std::string sense,
                                          PartCall& call);

// parts.cpp
Actions read_actions(Context& context, std::span<const Node> nodes);
/// A list of activities makes a sequence.
std::unique_ptr<const Activity> read_activity(Context& context, const Node& node);
void declare_senses(GameDraft& draft, KindDraft& kind);

}  // namespace statecast
