#include "statecast/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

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
  const auto is_in = [&](const std::string& sort, const auto& parts) {
    return std::ranges::any_of(parts,
                               [&](const auto& part) { return sort + part.name == extension; });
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

}  // namespace statecast
