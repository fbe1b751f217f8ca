#include "statecast/vocabulary.h"

#include <algorithm>
#include <stdexcept>

#include "builtins/builtins.h"
#include "core/throw_error.h"

namespace statecast {

void Vocabulary::add(ActionPart part) {
  make_room_for(part.name);
  actions_.push_back(std::move(part));
}

void Vocabulary::add(ActivityPart part) {
  make_room_for(part.name);
  activities_.push_back(std::move(part));
}

void Vocabulary::add(SensePart part) {
  make_room_for(part.name);
  senses_.push_back(std::move(part));
}

void Vocabulary::add(BehaviourPart part) {
  if (behaviour(part.name) != nullptr) {
    throw_error<std::invalid_argument>("there is already a behaviour named \"" + part.name + '"');
  }
  behaviours_.push_back(std::move(part));
}

const Node* Vocabulary::behaviour(std::string_view name) const {
  const auto found = std::ranges::find(behaviours_, name, &BehaviourPart::name);
  return found == behaviours_.end() ? nullptr : found->document.get();
}

bool Vocabulary::has(std::string_view extension) const {
  const auto is_in = [&](const std::string& category, const auto& parts) {
    return std::ranges::any_of(parts,
                               [&](const auto& part) { return category + part.name == extension; });
  };
  return is_in("action ", actions_) || is_in("activity ", activities_) ||
         is_in("sense ", senses_) || is_in("behaviour ", behaviours_);
}

void Vocabulary::make_room_for(const std::string& name) {
  // Otherwise each new built-in part would break the programs that already use its name.
  const auto gives_way = [&](const auto& part) { return !part.is_extension && part.name == name; };
  std::erase_if(actions_, gives_way);
  std::erase_if(activities_, gives_way);
  std::erase_if(senses_, gives_way);
  if (has("action " + name) || has("activity " + name) || has("sense " + name)) {
    throw_error<std::invalid_argument>("there is already an action, activity or sense named \"" +
                                       name + '"');
  }
}

Vocabulary builtins::client_vocabulary() {
  Vocabulary vocabulary;
  add_variable_actions(vocabulary);
  add_collection_actions(vocabulary);
  add_event_actions(vocabulary);
  add_branch_actions(vocabulary);
  add_entity_actions(vocabulary);
  add_waiting(vocabulary);
  add_composites(vocabulary);
  add_steering(vocabulary);
  add_walking(vocabulary);
  add_animation(vocabulary);
  return vocabulary;
}

Vocabulary Vocabulary::standard() {
  Vocabulary vocabulary = builtins::client_vocabulary();
  builtins::add_exchange(vocabulary);
  builtins::add_spawn(vocabulary);
  builtins::add_travel(vocabulary);
  builtins::add_sight(vocabulary);
  builtins::add_find(vocabulary);
  builtins::add_flight(vocabulary);
  builtins::add_zone(vocabulary);
  builtins::add_probe(vocabulary);

  for (auto& part : vocabulary.actions_) part.is_extension = false;
  for (auto& part : vocabulary.activities_) part.is_extension = false;
  for (auto& part : vocabulary.senses_) part.is_extension = false;
  return vocabulary;
}

}  // namespace statecast
