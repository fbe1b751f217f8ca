#include "host/saves/loaded_variable.h"

#include <cmath>
#include <set>

namespace statecast::saves {
namespace {

void add_words(std::vector<Word>& words, std::span<const Word> more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// A number that is out of bounds, or has a fraction that an int cannot hold, as near as it can be.
Word nearest_word(const Type& type, Range bounds, const Json& number) {
  if (const auto exact = from_saved_value(type, number)) return bounds.clamp(exact->front());
  const double scaled = number.get<double>() * (type.base == Type::Float ? Fixed::scale : 1);
  return bounds.clamp(static_cast<Word>(std::clamp(std::floor(scaled), -9e18, 9e18)));
}

}  // namespace

LoadedVariable::LoadedVariable(const Type& type, Range bounds, std::span<const Word> initial,
                               Json stored)
    : type_(&type), kept_(std::move(stored)) {
  const Json::value_t shape = type.base == Type::Map ? Json::value_t::object : Json::value_t::array;
  const auto has_shape = [&](const Json& value) { return value.type() == shape; };
  if (type.is_collection() && std::none_of(kept_.begin(), kept_.end(), has_shape)) {
    add_words(words_, initial);
  } else if (type.is_collection()) {
    take_elements();
  } else if (type.base == Type::Record) {
    take_fields(initial);
  } else {
    take_value(bounds, initial);
  }
  std::erase_if(kept_.get_ref<Json::array_t&>(),
                [](const Json& rest) { return rest.is_structured() && rest.empty(); });
}

void LoadedVariable::take_value(Range bounds, std::span<const Word> initial) {
  for (auto value = kept_.begin(); value != kept_.end(); ++value) {
    const std::optional<Words> words = from_saved_value(*type_, *value);
    if (words && (!type_->is_number() || bounds.clamp(words->front()) == words->front())) {
      words_ = *words;
      kept_.erase(value);
      return;
    }
    // An earlier number must not come back in place of a later one.
    if (type_->is_number() && value->is_number()) {
      words_ = {nearest_word(*type_, bounds, *value)};
      return;
    }
  }
  add_words(words_, initial);
}

void LoadedVariable::take_fields(std::span<const Word> initial) {
  each_field_of(*type_, initial, [&](const Field& field, std::span<const Word> stand_in) {
    for (Json& record : kept_) {
      const auto value = record.find(field.name);
      const auto words =
          value == record.end() ? std::nullopt : from_saved_value(field.type, *value);
      if (!words) continue;
      record.erase(field.name);
      return add_words(words_, *words);
    }
    stand_ins_.push_back(field.name);
    add_words(words_, stand_in);
  });
}

void LoadedVariable::take_elements() {
  const bool is_map = type_->base == Type::Map;
  std::set<Words> keys;
  const auto take = [&](const std::string& name, const Json& element) {
    const auto key = is_map ? from_saved_key(type_->key(), name) : Words{};
    const auto words = from_saved_value(type_->element(), element);
    if (!key || !words || unknown_fields_.size() == type_->capacity) return false;
    if (is_map && !keys.insert(*key).second) return false;
    add_words(words_, *key);
    add_words(words_, *words);
    Json unknown = element.is_object() ? element : Json();
    for (const Field& field : type_->element().fields()) unknown.erase(field.name);
    unknown_fields_.push_back(unknown.empty() ? Json() : std::move(unknown));
    return true;
  };
  for (Json& collection : kept_) {
    if (is_map ? !collection.is_object() : !collection.is_array()) continue;
    Json rest(collection.type());
    for (const auto& [name, element] : collection.items()) {
      if (take(name, element)) continue;
      is_map ? append_member(rest, name, element) : rest.push_back(element);
    }
    collection = std::move(rest);
  }
}

Json LoadedVariable::to_json(std::span<const Word> live) const {
  Json json = to_saved_value(*type_, live);
  if (!std::ranges::all_of(unknown_fields_, &Json::is_null)) restore_unknown_fields(live, json);
  // If a stand-in were stored, it would hide the field's kept value from later files.
  const Json loaded = stand_ins_.empty() ? Json() : to_saved_value(*type_, words_);
  for (const std::string& field : stand_ins_) {
    if (json[field] == loaded[field]) json.erase(field);
  }
  return json;
}

void LoadedVariable::restore_unknown_fields(std::span<const Word> live, Json& elements) const {
  const std::size_t stride = type_->stride();
  std::vector<bool> is_claimed(unknown_fields_.size());
  std::vector<bool> is_matched(elements.size());
  const auto match_by = [&](const auto& key_of) {
    std::multimap<Words, std::size_t> unclaimed;
    for (std::size_t old = 0; old < is_claimed.size(); ++old) {
      if (!is_claimed[old])
        unclaimed.emplace(key_of(std::span{words_}.subspan(old * stride, stride)), old);
    }
    std::size_t index = 0;
    for (auto element = elements.begin(); element != elements.end(); ++element, ++index) {
      const auto [old, end] = unclaimed.equal_range(key_of(live.subspan(index * stride, stride)));
      if (is_matched[index] || old == end) continue;
      is_matched[index] = is_claimed[old->second] = true;
      if (const Json& fields = unknown_fields_[old->second]; !fields.is_null())
        element->update(fields);
      unclaimed.erase(old);
    }
  };
  match_by([](std::span<const Word> element) { return Words{element.begin(), element.end()}; });
  match_by([this](std::span<const Word> element) { return identity_of(element); });
}

LoadedVariable::Words LoadedVariable::identity_of(std::span<const Word> element) const {
  Words identity;
  if (type_->base == Type::Map) {
    add_words(identity, element.first(type_->key().words()));
    return identity;
  }
  each_field_of(type_->element(), element, [&](const Field& field, std::span<const Word> own) {
    if (field.type.base == Type::Row || field.type.base == Type::Enum ||
        field.type.base == Type::Text)
      add_words(identity, own);
  });
  return identity;
}

}  // namespace statecast::saves
