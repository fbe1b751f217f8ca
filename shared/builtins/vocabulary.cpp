#include "statecast/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "builtins/builtins.h"

namespace statecast {

void Vocabulary::add(ActionPart part) {
  check_unused(part.name);
  actions_.push_back(std::move(part));
}

void Vocabulary::add(ActivityPart part) {
  check_unused(part.name);
  activities_.push_back(std::move(part));
}

void Vocabulary::add(SensePart part) {
  check_unused(part.name);
  senses_.push_back(std::move(part));
}

void Vocabulary::add(BehaviourPart part) {
  if (behaviour(part.name) != nullptr) {
    throw std::invalid_argument{
        fmt::format("there is already a behaviour named \"{}\"", part.name)};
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

void Vocabulary::check_unused(const std::string& name) const {
  if (has("action " + name) || has("activity " + name) || has("sense " + name)) {
    throw std::invalid_argument{
        fmt::format("there is already an action, activity or sense named \"{}\"", name)};
  }
}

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
