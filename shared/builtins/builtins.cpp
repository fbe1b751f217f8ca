#include "library/library.h"

namespace statecast {

Vocabulary Vocabulary::standard() {
  Vocabulary vocabulary;
  library::add_variable_actions(vocabulary);
  library::add_event_actions(vocabulary);
  library::add_branch_actions(vocabulary);
  library::add_entity_actions(vocabulary);
  library::add_waiting(vocabulary);
  library::add_composites(vocabulary);
  library::add_steering(vocabulary);
  library::add_walking(vocabulary);
  library::add_animation(vocabulary);
  library::add_sight(vocabulary);
  library::add_find(vocabulary);
  library::add_flight(vocabulary);
  library::add_zone(vocabulary);

  for (auto& part : vocabulary.actions_) part.is_extension = false;
  for (auto& part : vocabulary.activities_) part.is_extension = false;
  for (auto& part : vocabulary.senses_) part.is_extension = false;
  return vocabulary;
}

}  // namespace statecast
