// A compiled statechart: immutable, and shared by every entity of a kind.
//
// An entity's record is a row of words in three parts:
//   persistent  variables, cooldowns and histories;
//   headers     which states are active, and since when;
//   frames      the timers and activity memory of the active states.
// States that cannot be active together share their header and frame, so a record grows with a
// machine's depth and not with its size.
#pragma once

#include <deque>
#include <map>

#include "document/node.h"
#include "model/collection.h"
#include "model/definition.h"
#include "model/expression/expression.h"
#include "model/transition_order.h"
#include "statecast/expression.h"
#include "statecast/parts.h"

namespace statecast {

/// Which viewers of an entity are sent a variable. Each level sees what the earlier levels do. The
/// first three have the values of `wire::Visibility`.
enum class Visibility : std::uint8_t { All, Team, Owner, Nobody };

struct Variable {
  Name name;
  Type type;
  Slot slot = 0;
  Range bounds;
  bool has_rate = false;  ///< It is kept as a Ramp.
  Visibility visible_to = Visibility::Nobody;
  /// Its file says `visible_to: nobody`, so not even a predicting owner gets it.
  bool is_secret = false;
  bool is_saved = false;
  std::uint16_t collection = 0;  ///< Of a list or a map: which of its entity's collections it is.
  /// For a damped parameter: setting the parameter sets this, and the animator moves towards it.
  const Variable* goal = nullptr;
  std::string_view set_by;  ///< If files may not set it: "a sense".
  Place place;

  std::size_t record_words() const {
    return has_rate ? std::tuple_size_v<Ramp::Words> : type.words();
  }
  /// Whether files may set it, and that does nothing but change its value.
  bool is_reversible() const;
  /// Whether its value is just its words of the record, so that setting the same again does
  /// nothing.
  bool is_plain() const;
};

/// What files may set as `velocity`, and then as `velocity.x`, `velocity.y` and `velocity.z`. The
/// body holds these, so their slots are in no record.
std::span<const Variable> velocity_variables();
inline constexpr Slot first_velocity_slot = INT32_MAX - 3;
/// What files may set as `owner`. Its slot is in no record either.
const Variable& owner_variable();
inline constexpr Slot owner_slot = first_velocity_slot - 1;

inline bool Variable::is_plain() const {
  return slot < owner_slot && !has_rate && goal == nullptr && !type.is_trigger() &&
         !type.is_collection();
}
/// Null unless the slot is one of the velocity's.
const Variable* velocity_variable_at(Word slot);

/// Hysteresis: a bool that one condition turns on and another turns off.
struct Latch {
  const Variable* variable = nullptr;
  CompiledExpression on;
  CompiledExpression off;

  /// Off wins if both hold.
  bool is_on(const Environment& entity, Tick tick) const {
    return (entity.word(variable->slot) != 0 || on.evaluate(entity, tick) != 0) &&
           off.evaluate(entity, tick) == 0;
  }
};

/// A time of a transition that is known only as the game runs.
struct VaryingTime {
  enum class Timer : std::uint8_t {
    After,     ///< Read as the source state is entered, and kept in `word`.
    Every,     ///< Likewise.
    HeldFor,   ///< Read as the condition becomes true.
    Cooldown,  ///< Read as the transition is taken, before any of its actions.
  };

  Timer timer = Timer::After;
  CompiledExpression seconds;
  Slot word = 0;  ///< In the source's frame: the ticks, or 0 until they are read.

  bool is_kept() const { return timer == Timer::After || timer == Timer::Every; }
};

/// The states that a step of a machine enters.
struct EntrySet {
  std::vector<StateId> states;
  std::vector<StateId> by_default;  ///< Compound states and histories that use their `initial`.
};

/// What a transition exits and enters, as far as that is known at load.
struct TransitionPlan {
  /// The domain is the nearest active state from this one up, that is not parallel.
  StateId deepest_domain{};
  EntrySet entry;  ///< In document order. Only the states below the domain are entered.
};

struct Transition {
  /// Which states the transition may exit and enter again.
  enum class Reach : std::uint8_t {
    Least,     ///< No state that is active and stays so. It is not taken if the target is active.
    Restart,   ///< The same, but an active target starts again.
    Inside,    ///< Everything below its source, if its targets are there: SCXML's "internal".
    External,  ///< Its source too: SCXML's default.
  };

  StateId source{};
  std::vector<StateId> targets;
  std::vector<CompiledExpression> weights;  ///< If there are any, just one target is drawn by them.
  std::vector<EventId> events;  ///< If there are none, it is tried whenever the machine runs.
  std::optional<CompiledExpression> when;
  Actions run;

  int priority = 0;
  Reach reach = Reach::Least;
  bool forced = false;         ///< It overrides minimum times.
  bool once_per_tick = false;  ///< It changes no state, so it would otherwise never stop.
  std::vector<StateId> unless_active;
  /// While this transition's target is active and its condition is true, later transitions of its
  /// source cannot leave that target. Otherwise the machine would switch back and forth.
  bool holds_target = false;
  bool may_yield = false;  ///< An earlier transition may hold this one back in that way.

  /// What can hold it back, besides its event and its condition.
  enum class Gating : std::uint8_t { None, FixedDelay, Other } gating = Gating::Other;
  /// Empty if it has no targets, or if they depend on a history or a draw. A transition with no
  /// plan has the same effect, and works it out each time.
  std::optional<TransitionPlan> plan;

  // Each is zero if not used, and 1 if it is among `varying_times`.
  Ticks after = 0;
  Ticks held_for = 0;
  Ticks every = 0;
  Ticks check_every = 0;
  Ticks cooldown = 0;
  std::vector<VaryingTime> varying_times;

  Slot held_word = 0;  ///< In the source's frame: the tick `when` will have held enough.
  std::optional<Slot> spent_word;  ///< In the source's frame: it has been taken since entry.
  Slot cooldown_slot = 0;          ///< Persistent: the tick from which it may be taken again.

  std::vector<const Variable*> sets;  ///< What `run` may change.
  std::string label;                  ///< Its trigger, in words.
  Place place;

  bool leaves_least() const { return reach == Reach::Least || reach == Reach::Restart; }
  bool yields_to(const Transition& other) const {
    return may_yield && other.holds_target && other.source == source &&
           (other.priority != priority ? other.priority > priority : &other < this);
  }
};

/// Where a state's activity, or one inside it, is written. For explanations.
struct ActivityOrigin {
  const Activity* activity = nullptr;
  std::string name;
  Place place;
  std::size_t first_input = 0, end_input = 0;  ///< Its range of the state's `activity_inputs`.
};

struct Rate {
  const Variable* variable = nullptr;
  CompiledExpression per_second;  ///< Read on entry, after the `enter` actions.
  Slot word = 0;  ///< In the frame: the Slope that was added to the variable's rate.
};

struct State {
  enum class Type : std::uint8_t { Leaf, Compound, Parallel, Final, ShallowHistory, DeepHistory };

  Type type = Type::Leaf;
  StateId parent = StateId::None;
  StateId end{};  ///< One past its last descendant.
  Slot header = 0;
  Slot end_header = 0;  ///< One past the headers of its descendants.
  Slot frame = 0;
  bool noticeable = true;
  bool blocks = false;                      ///< It closes the entity's blocker.
  Visibility visible_to = Visibility::All;  ///< No wider than its parent's.
  Ticks min_time = 0;
  Fixed keep_apart;  ///< Metres from others that ask the same; zero for none.

  /// Its own eventless transitions, and those that time a condition: what it may wake for. The
  /// first `plain_conditions` of them wait for a write to `condition_reads`, and for nothing else.
  std::vector<const Transition*> watched;
  std::size_t plain_conditions = 0;
  Reads condition_reads = 0;
  bool is_never_idle = false;  ///< It has something to do on every tick.
  bool has_timers = false;     ///< A transition times its condition, or has a varying time.
  TransitionOrder candidates;  ///< Its transitions and its ancestors'.
  TransitionOrder eventless;   ///< The eventless ones among `candidates`.
  std::vector<Transition> transitions;

  Actions enter, update, exit;
  std::unique_ptr<const Activity> activity;
  Slot activity_words = 0;  ///< At the start of the frame.
  std::vector<CompiledExpression>
      activity_inputs;  ///< What the activity reads again on every tick.
  std::vector<Rate> rates;
  /// A hash of its activity, its rates and the constants that they read. A reload compares it.
  /// It leaves out the states that they name, since a rename changes those.
  Hash activity_hash = 0;
  Hash activity_text_hash = 0;  ///< Of their whole text.

  std::vector<StateId> children;  ///< Without histories.
  std::vector<StateId> histories;
  /// Where a compound state starts, and where a history leads while it remembers nothing.
  std::vector<StateId> initial;
  Actions initial_run;
  /// For a history: persistent words that hold the keys of the remembered states' paths.
  Slot history_slot = 0;
  Slot history_words = 0;
  std::optional<EventId> done_event;

  std::string name;
  Name path;  ///< "Alive/Fight/Chase"
  std::vector<Name> frame_names;
  std::vector<ActivityOrigin> activity_origins;
  std::vector<const Variable*> sets;  ///< What its own actions and activity may change.
  bool is_terminal = false;           ///< Its file says that it is meant to have no way out.
  Place place;

  bool is_leaf() const { return type == Type::Leaf || type == Type::Final; }
  bool is_history() const { return type == Type::ShallowHistory || type == Type::DeepHistory; }
};

struct Behaviour {
  std::vector<State> states;  ///< In document order.
  std::map<Word, StateId> states_by_key;
  std::deque<Variable> variables;  ///< A deque, since actions point at them as it grows.
  std::map<Word, const Variable*> variables_by_key;
  std::vector<const Variable*> collections;  ///< The lists and maps, by `Variable::collection`.
  std::vector<const Variable*> saved;
  Definitions definitions;  ///< The named expressions of its files.
  std::vector<Latch> latches;
  bool can_end = false;   ///< It has a final state.
  bool can_hide = false;  ///< It has a state that is not noticeable.
  bool has_min_times = false;
  bool keeps_apart = false;
  bool blocks = false;
  bool has_histories = false;

  std::vector<Word> initial;  ///< The persistent words of a new entity.
  std::vector<Collection> initial_collections;
  std::vector<Name> persistent_names;
  Slot first_header = 0;
  Slot header_count = 0;
  Slot record_words = 0;

  const State& operator[](StateId id) const { return states[index_of(id)]; }
  State& operator[](StateId id) { return states[index_of(id)]; }

  /// Whether `state` is a proper descendant of `ancestor`.
  bool is_below(StateId state, StateId ancestor) const {
    return state > ancestor && state < (*this)[ancestor].end;
  }

  bool is_within(StateId state, StateId ancestor) const {
    return state == ancestor || is_below(state, ancestor);
  }
  bool ends_machine(StateId id) const {
    return (*this)[id].type == State::Type::Final && (*this)[id].parent == StateId::Root;
  }

  /// What a new entity has.
  std::vector<Word> initial_value(const Variable& variable) const {
    if (variable.type.is_collection()) return initial_collections[variable.collection];
    const auto words = std::span{initial}.subspan(variable.slot, variable.type.words());
    return {words.begin(), words.end()};
  }

  const Variable* find_variable(Word key) const {
    const auto found = variables_by_key.find(key);
    return found == variables_by_key.end() ? nullptr : found->second;
  }
  const Variable* find_variable(std::string_view name) const {
    return find_variable(name_key(name));
  }

  /// The states that `name` may mean, seen from `from`: those nearest to it whose path ends so.
  std::vector<StateId> find_states(std::string_view name, StateId from = StateId::Root) const;

  /// The deepest state that has both below it or is one of them.
  StateId common_ancestor(StateId a, StateId b) const;
  /// Whether the two can be active at once.
  bool coexist(StateId a, StateId b) const;
  /// Whether one transition can enter both: they are in different regions of a parallel state.
  bool can_enter_together(StateId a, StateId b) const;
  /// Whether `source` can stay active while the children of `parent` change: `parent` is within
  /// it, or within another region.
  bool can_outlast(StateId source, StateId parent) const {
    return coexist(source, parent) && !is_below(source, parent);
  }
};

}  // namespace statecast
