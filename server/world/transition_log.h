// A tick's transitions as text, which stays valid after the world and its game are gone.
#pragma once

#include "world/world.h"

namespace statecast {

struct TakenTransition {
  Tick tick;
  EntityId entity;
  std::string kind;
  std::string from;                  ///< The path of the state that has the transition.
  std::vector<std::string> to;       ///< The paths of its targets.
  std::vector<std::string> entered;  ///< The paths of the leaves that its microstep entered.
  std::string event;
  std::string label;
  std::string place;
  std::vector<TransitionReport::Reading> readings;
};

/// The last tick's transitions of the entities that the world explains, in order.
std::vector<TakenTransition> transitions_taken(const World& world);

/// "Chase -> Attack, when distance <= reach [distance = 1.9, reach = 2] (guard.yaml:48:13)"
std::string to_string(const TakenTransition& taken);

/// The active leaves, with commas between.
std::string leaves_of(const EntityView& self);

}  // namespace statecast
