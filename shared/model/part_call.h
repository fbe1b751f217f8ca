// One use of an action or an activity, as the answers that its `Arguments` gave. A predicting
// client has no compiler: it makes the same part again from these answers.
#pragma once

#include <list>
#include <set>

#include "document/node.h"
#include "statecast/arguments.h"

namespace statecast {

struct PartCall;
using PartCalls = std::list<PartCall>;

struct PartArgument {
  /// The values are those of `wire::ArgumentRole`.
  enum class Role : std::uint8_t {
    Given,   ///< The file has the key.
    Number,  ///< A flag, a constant or a tag: one word.
    Expression,
    Variable,     ///< One that the part sets: its slot.
    Assignments,  ///< A slot for each expression.
    Event,        ///< Its id.
    Payload,      ///< The first word of the payload that each expression gives.
    Actions,
    Activities,
    Items,          ///< Each is a call with no name.
    AnimatorState,  ///< The layer and the state.
    // The slot of an animator's flag, in the order of `AnimatorFlag`.
    Playing,
    Finished,
    Fading,
  };

  static constexpr Role role_of(AnimatorFlag flag) {
    return static_cast<Role>(index_of(Role::Playing) + index_of(flag));
  }

  Role role = Role::Given;
  std::string key;
  std::vector<Word> words;
  std::vector<Expression> expressions;
  PartCalls calls;
  /// What no client evaluates, though a secret may pass through it. Of a payload, its lists, by
  /// word. Of assignments, those to other entities, by the key of the variable's name.
  std::vector<std::pair<Word, Expression>> unsent;
};

struct PartCall {
  std::string name;
  Place place;
  bool is_activity = false;
  bool is_predicted = false;  ///< As its part is.
  std::list<PartArgument> arguments;
  std::string written_as;  ///< If the file calls it something else: "let", or a named action.
  std::set<std::string> constants;  ///< The names of the tuning in its `Number` arguments.
};

/// The parts that one state uses.
struct StateCalls {
  PartCalls enter, update, exit, initial_run;
  PartCalls activity;  ///< One at most.
};

}  // namespace statecast
