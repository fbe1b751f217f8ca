#include "statecast/sample.h"

#include <algorithm>

#include "core/text.h"
#include "definitions.h"

namespace statecast::client {

std::string_view Sample::kind() const {
  return kind_ != nullptr ? kind_->name : std::string_view{};
}

std::optional<ActiveState> Sample::state(std::string_view name) const {
  const auto found = std::ranges::find(states_, name, &ActiveState::name);
  return found == states_.end() ? std::nullopt : std::optional{*found};
}

std::span<const VariableInfo> Sample::variables() const {
  if (kind_ == nullptr) return {};
  return kind_->variables;
}

const VariableLayout* Sample::find(std::string_view name, VariableType type) const {
  for (std::size_t i = 0; kind_ != nullptr && i < kind_->variables.size(); ++i) {
    const VariableInfo& variable = kind_->variables[i];
    if (variable.type != type || variable.name != name) continue;
    const VariableLayout& layout = kind_->layouts[i];
    return static_cast<Visibility>(layout.visible_to) <= clearance_ ? &layout : nullptr;
  }
  return nullptr;
}

std::span<const std::int64_t> Sample::words_of(std::string_view name, VariableType type) const {
  const VariableLayout* layout = find(name, type);
  if (layout == nullptr) return {};
  return std::span(words_).subspan(layout->first_word, layout->words);
}

std::optional<Value> Sample::get(std::size_t index) const {
  if (index >= variables().size()) return std::nullopt;
  const VariableLayout& layout = kind_->layouts[index];
  if (static_cast<Visibility>(layout.visible_to) > clearance_) return std::nullopt;
  return layout.decode(std::span{words_}.subspan(layout.first_word));
}

std::optional<double> Sample::get_float(std::string_view name) const {
  const auto words = words_of(name, VariableType::Float);
  if (words.empty()) return std::nullopt;
  return to_float(words[0]);
}

std::optional<std::int64_t> Sample::get_int(std::string_view name) const {
  const auto words = words_of(name, VariableType::Int);
  if (words.empty()) return std::nullopt;
  return words[0];
}

std::optional<bool> Sample::get_bool(std::string_view name) const {
  auto words = words_of(name, VariableType::Bool);
  if (words.empty()) words = words_of(name, VariableType::Trigger);
  if (words.empty()) return std::nullopt;
  return words[0] != 0;
}

std::optional<std::string_view> Sample::get_enum(std::string_view name) const {
  const VariableLayout* layout = find(name, VariableType::Enum);
  if (layout == nullptr) return std::nullopt;
  return layout->choice_named_by(words_[layout->first_word]);
}

std::optional<Vector> Sample::get_vector(std::string_view name) const {
  const auto words = words_of(name, VariableType::Vector);
  if (words.empty()) return std::nullopt;
  return to_vector(words);
}

std::optional<Entity> Sample::get_entity(std::string_view name) const {
  const auto words = words_of(name, VariableType::Entity);
  if (words.empty()) return std::nullopt;
  return EntityId::from_word(words[0]).number;
}

std::optional<std::string> Sample::get_text(std::string_view name) const {
  const auto words = words_of(name, VariableType::Text);
  if (words.empty()) return std::nullopt;
  return unpack_text(words);
}

}  // namespace statecast::client
