// How two worlds differ that run two versions of a game, in the words of the game's files.
#pragma once

#include <unordered_set>

#include "world/transition_log.h"

namespace statecast {

struct Difference {
  struct Side {
    std::string value;
    std::vector<TakenTransition> transitions;  ///< Of the entity, on that tick.
  };

  Tick tick;
  EntityId entity;
  std::string kind;
  std::string field;  ///< A variable, `states_field`, "(emitted)", or a field of a keyframe.
  Side recorded;
  Side today;
};

inline constexpr std::string_view states_field = "(states)";

/// What only one version declares, such as a new variable or layer, is no difference by itself.
class WorldComparer {
 public:
  WorldComparer(const Game& recorded, const Game& today);

  /// In what the last tick touched. States count first, then variables, and emitted events last.
  std::optional<Difference> first(const World& recorded, const World& today) const;

 private:
  std::unordered_set<Word> unshared_names_;  ///< Each name's key, combined with that of its kind.
};

/// Several lines, for people.
std::string to_string(const Difference& difference, Ticks tick_rate);

}  // namespace statecast
