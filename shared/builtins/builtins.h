// The built-in actions, activities and senses. Each file adds its own. They see only the public
// headers and the limits, so an extension can do whatever they do.
#pragma once

#include <algorithm>

#include "core/limits.h"
#include "statecast/vocabulary.h"

namespace statecast::builtins {

inline constexpr bool required = true;

/// Marks a part that reads and changes only its own entity, and draws no random number.
template <typename Made>
Part<Made> predicted(Part<Made> part) {
  part.is_predicted = true;
  return part;
}

/// Marks an action that only changes variables, or runs other actions.
inline ActionPart reversible(ActionPart part) {
  part.is_reversible = true;
  return part;
}

/// The parts of each file that has a predicted one. A client links only those files, so for the
/// sake of its size they do without fmt.
Vocabulary client_vocabulary();

void add_variable_actions(Vocabulary& vocabulary);
void add_collection_actions(Vocabulary& vocabulary);
void add_event_actions(Vocabulary& vocabulary);
void add_branch_actions(Vocabulary& vocabulary);
void add_entity_actions(Vocabulary& vocabulary);
void add_waiting(Vocabulary& vocabulary);
void add_composites(Vocabulary& vocabulary);
void add_steering(Vocabulary& vocabulary);
void add_walking(Vocabulary& vocabulary);
void add_animation(Vocabulary& vocabulary);
void add_exchange(Vocabulary& vocabulary);
void add_spawn(Vocabulary& vocabulary);
void add_travel(Vocabulary& vocabulary);
void add_sight(Vocabulary& vocabulary);
void add_find(Vocabulary& vocabulary);
void add_flight(Vocabulary& vocabulary);
void add_zone(Vocabulary& vocabulary);
void add_probe(Vocabulary& vocabulary);

}  // namespace statecast::builtins
