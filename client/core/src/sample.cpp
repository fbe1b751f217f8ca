#include "statecast/sample.h"

#include <algorithm>

#include "contents.h"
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
    if (variable.type == type && variable.name == name) return visible_at(i);
  }
  return nullptr;
}

std::span<const std::int64_t> Sample::words_of(std::string_view name, VariableType type) const {
  const VariableLayout* layout = find(name, type);
  if (layout == nullptr) return {};
  return std::span(words_).subspan(layout->first_word, layout->words);
}

const VariableLayout* Sample::visible_at(std::size_t index) const {
  if (index >= variables().size()) return nullptr;
  const VariableLayout& layout = kind_->layouts[index];
  return static_cast<Visibility>(layout.visible_to) <= clearance_ ? &layout : nullptr;
}

const Contents* Sample::contents_of(const VariableLayout& layout) const {
  for (const auto& [word, contents] : collections_) {
    if (word == layout.first_word) return contents.get();
  }
  return nullptr;
}

Value Sample::read(const VariableLayout& layout) const {
  if (!layout.is_collection()) return layout.decode(std::span{words_}.subspan(layout.first_word));
  std::vector<Word> elements;
  if (const Contents* contents = contents_of(layout)) contents->copy_to(elements);
  return layout.decode(elements);
}

template <typename Items>
std::optional<Items> Sample::read(std::string_view name, VariableType type) const {
  const VariableLayout* layout = find(name, type);
  if (layout == nullptr) return std::nullopt;
  Value value = read(*layout);
  return std::move(*std::get_if<Items>(&value));
}

std::optional<Value> Sample::get(std::size_t index) const {
  const VariableLayout* layout = visible_at(index);
  return layout != nullptr ? std::optional{read(*layout)} : std::nullopt;
}

std::optional<std::uint64_t> Sample::revision(std::size_t index) const {
  const VariableLayout* layout = visible_at(index);
  if (layout == nullptr || !layout->is_collection()) return std::nullopt;
  const Contents* contents = contents_of(*layout);
  return contents != nullptr ? contents->revision() : 0;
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

std::optional<std::string_view> Sample::get_row(std::string_view name) const {
  const VariableLayout* layout = find(name, VariableType::Row);
  if (layout == nullptr) return std::nullopt;
  return layout->choice_named_by(words_[layout->first_word]);
}

std::optional<Record> Sample::get_record(std::string_view name) const {
  return read<Record>(name, VariableType::Record);
}

std::optional<List> Sample::get_list(std::string_view name) const {
  return read<List>(name, VariableType::List);
}

std::optional<Map> Sample::get_map(std::string_view name) const {
  return read<Map>(name, VariableType::Map);
}

}  // namespace statecast::client
