// Finds where the worlds of two versions of a game differ, by the names in the game's files.
#pragma once

#include <unordered_set>

#include "world/transition_log.h"

namespace statecast {

struct Difference {
  struct Side {
    std::string value;
    std::vector<TakenTransition> transitions;  ///< The entity's, on that tick.
  };

  Tick tick;
  EntityId entity;
  std::string kind;
  std::string field;  ///< A variable, `states_field`, "(emitted)", or a field of a keyframe.
  Side recorded;
  Side today;
};

inline constexpr std::string_view states_field = "(states)";

/// A name that only one version declares, such as a new variable or layer, is not a difference.
class WorldComparer {
 public:
  WorldComparer(const Game& recorded, const Game& today);

  /// Compares the entities that the last tick touched: states first, then variables, then events.
  std::optional<Difference> first(const World& recorded, const World& today) const;

 private:
  std::unordered_set<Word> unshared_names_;  ///< Each name's key, combined with that of its kind.
};

/// Formats a report of several lines.
std::string to_string(const Difference& difference, Ticks tick_rate);

}  // namespace statecast
