#include "builtins/builtins.h"

namespace statecast {

Vocabulary Vocabulary::standard() {
  Vocabulary vocabulary;
  builtins::add_variable_actions(vocabulary);
  builtins::add_event_actions(vocabulary);
  builtins::add_branch_actions(vocabulary);
  builtins::add_entity_actions(vocabulary);
  builtins::add_waiting(vocabulary);
  builtins::add_composites(vocabulary);
  builtins::add_steering(vocabulary);
  builtins::add_walking(vocabulary);
  builtins::add_animation(vocabulary);
  builtins::add_sight(vocabulary);
  builtins::add_find(vocabulary);
  builtins::add_flight(vocabulary);
  builtins::add_zone(vocabulary);

  for (auto& part : vocabulary.actions_) part.is_extension = false;
  for (auto& part : vocabulary.activities_) part.is_extension = false;
  for (auto& part : vocabulary.senses_) part.is_extension = false;
  return vocabulary;
}

}  // namespace statecast
