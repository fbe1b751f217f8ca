// The server's half of an animator: which state each layer plays, and when that changes.
// docs/animators.md is the contract.
#pragma once

#include "animation/animator.h"
#include "animation/layer_state.h"
#include "model/behaviour.h"
#include "model/event.h"
#include "statecast/arguments.h"

namespace statecast {

/// Where a transition leads: to a state, or to a machine's entry or exit.
struct Destination {
  enum class Type : std::uint8_t { State, Entry, Exit };

  Type type = Type::State;
  std::uint16_t index = 0;  ///< Of the layer's states or machines.
};

/// A range of a layer's states. The states inside one machine are numbered consecutively.
struct StateRange {
  std::uint16_t first = 0;
  std::uint16_t end = 0;

  bool contains(std::uint16_t state) const { return state >= first && state < end; }
};

struct AnimatorTransition {
  Destination to;
  std::optional<CompiledExpression> when;
  /// In loops of the state's motion. It holds only on the tick that passes it: on every loop if it
  /// is at most 1, else once.
  std::optional<Fixed> exit_time;
  Fixed fade;  ///< Ticks or, if `fade_is_relative`, loops of the state that it leaves.
  bool fade_is_relative = false;
  Fixed offset;  ///< Loops of its destination to skip.
  Interruption interruption = Interruption::None;
  bool ordered = true;

  // For an any-state transition.
  std::uint16_t machine = 0;  ///< It applies to the states inside this one.
  bool reenter = false;       ///< It may lead to a state that is playing.

  int priority = 0;
  std::string label;
  Place place;
};

/// A conditional branch on the way to a state, which takes no time.
struct Junction {
  struct Branch {
    Destination to;
    std::optional<CompiledExpression> when;
    Place place;
  };

  std::vector<Branch> branches;
  Destination otherwise;
};

/// A sub-state machine: a group of states with an entry and an exit.
struct AnimatorMachine {
  std::string name;
  std::string path;
  std::uint16_t parent = 0;
  StateRange states;
  Junction entry;
  Junction exit;
  Place place;
};

struct StateRules {
  std::uint16_t machine = 0;
  Fixed speed = Fixed::one();
  std::optional<CompiledExpression> varying_speed;  ///< In place of `speed`.
  bool loops = false;                               ///< Whether any of its clips loops.
  std::vector<AnimatorTransition> transitions;
  Place place;
};

/// A bool variable through which conditions read a layer. It exists only if one reads it.
struct AnimatorOutput {
  AnimatorFlag flag = AnimatorFlag::Playing;
  StateRange states;
  const Variable* variable = nullptr;
};

/// The record's words in which the `play` action requests a state, for the same tick's animator
/// phase. They are zero at the end of every tick.
struct PlayRequest {
  Slot state = 0;  ///< One more than its index.
  Slot fade = 0;
  Slot offset = 0;
};

struct LayerRules {
  /// The first is the layer itself, and each comes before those inside it. Like `states`, it is
  /// empty in a synced layer.
  std::vector<AnimatorMachine> machines;
  std::vector<StateRules> states;
  std::vector<AnimatorTransition> from_any;  ///< Any-state transitions, which are tried first.
  std::uint16_t initial = 0;                 ///< The state that it starts in if no branch is taken.
  std::vector<std::uint8_t> timed_by;        ///< Synced layers that affect its states' lengths.
  /// By state: whether it plays a clip with an event that the behaviour hears. Empty if none does.
  std::vector<bool> is_heard;
  std::vector<AnimatorOutput> outputs;
  std::optional<PlayRequest> play_request;
};

/// A parameter whose value is set by the behaviour's active state.
struct StateBinding {
  const Variable* variable = nullptr;
  std::vector<std::pair<StateId, Word>> values;  ///< The first whose state is active counts.
  Word otherwise = 0;
};

/// A float that moves linearly to its `Variable::goal`.
struct Damping {
  const Variable* variable = nullptr;
  Ticks ticks = 0;
};

struct AnimatorRules {
  std::vector<const Variable*> parameters;  ///< As declared: without the weights of layers.
  Reads pace_reads = 0;       ///< The parameters, the weights, their goals, and what speeds read.
  Reads condition_reads = 0;  ///< What the layers' transitions and junctions read.
  std::vector<Assignment> bindings;  ///< Parameters that follow the entity.
  std::vector<StateBinding> state_bindings;
  std::vector<Damping> dampings;
  std::vector<LayerRules> layers;
  /// By clip and by clip event: the event that the behaviour gets, if it listens for it.
  std::vector<std::vector<std::optional<EventId>>> heard;
};

}  // namespace statecast
