#include "host/saves/save_format.h"

#include <fmt/format.h>

#include <cmath>

#include "host/saves/save_parser.h"
#include "model/table.h"

namespace statecast::saves {
namespace {

/// Below this a float has at most 15 digits, which survive any reader that uses doubles.
constexpr Fixed least_quoted_float = Fixed::from_int(10'000'000'000);

Json float_json(Word word) {
  if (word % Fixed::scale == 0) return word / Fixed::scale;
  const Fixed number = Fixed::from_raw(word);
  return abs(number) < least_quoted_float ? Json::parse(to_string(number))
                                          : Json(to_string(number));
}

std::optional<Word> read_float(const Json& value) {
  if (!value.is_number() && !value.is_string()) return std::nullopt;
  const auto number = Fixed::parse(value.is_string() ? value.get<std::string>() : value.dump());
  if (!number ||
      (value.is_string() ? abs(*number) < least_quoted_float : abs(*number) == Fixed::max()))
    return std::nullopt;
  return number->raw();
}

std::optional<Word> read_int(const Json& value) {
  if (value.is_number_integer()) {
    const bool fits = value.is_number_unsigned() ? std::in_range<Word>(value.get<std::uint64_t>())
                                                 : value.get<Word>() >= -max_word;
    return fits ? std::optional{value.get<Word>()} : std::nullopt;
  }
  const std::optional<Word> number = value.is_number() ? read_float(value) : std::nullopt;
  return number && *number % Fixed::scale == 0 ? std::optional{*number / Fixed::scale}
                                               : std::nullopt;
}

std::optional<Word> read_choice(const Type& type, const Json& value) {
  if (value.is_null() && type.may_be_none) return 0;
  if (!value.is_string()) return std::nullopt;
  const Word key = name_key(value.get_ref<const std::string&>());
  const bool is_offered = type.base == Type::Row
                              ? type.table->find(key).has_value()
                              : std::ranges::count(*type.choices, key, &Name::key) > 0;
  return is_offered ? std::optional{key} : std::nullopt;
}

std::optional<std::vector<Word>> read_vector(const Json& value) {
  if (!value.is_array() || value.size() != 3) return std::nullopt;
  std::vector<Word> words;
  for (const Json& part : value) {
    const std::optional<Word> word = read_float(part);
    if (!word) return std::nullopt;
    words.push_back(*word);
  }
  return words;
}

std::optional<std::vector<Word>> read_record(const Type& type, const Json& value) {
  std::vector<Word> words;
  bool knows_any = false;
  for (const Field& field : type.fields()) {
    const auto given = value.find(field.name);
    knows_any |= given != value.end();
    const auto own = given == value.end() ? Constant::blank(field.type).words
                                          : from_saved_value(field.type, *given);
    if (!own) return std::nullopt;
    words.insert(words.end(), own->begin(), own->end());
  }
  return knows_any ? std::optional{std::move(words)} : std::nullopt;
}

}  // namespace

Json empty_save() { return {{"format", save_format}, {"variables", Json::object()}}; }

Json parse_save(std::string_view text) {
  Json save = parse_ordered(text);
  if (!save.is_object()) throw SaveError{"it is not a JSON object"};
  const Json format = save.value("format", Json());
  if (format.is_number_integer() && format > save_format)
    throw SaveError{fmt::format("it has format {}, which needs a later Statecast", format.dump())};
  if (format != save_format) throw SaveError{fmt::format(R"(it needs "format": {})", save_format)};
  if (!save.contains("variables") || !save["variables"].is_object())
    throw SaveError{R"(it needs an object "variables")"};
  const Json kept = save.value("kept", Json::object());
  if (!kept.is_object() || !std::all_of(kept.begin(), kept.end(), std::mem_fn(&Json::is_array)))
    throw SaveError{R"(its "kept" must be an object of arrays)"};
  return save;
}

StoredSave to_stored(const Json& save) {
  StoredSave stored{text_of(save)};
  for (const auto& [name, value] : save.at("variables").items()) {
    if (value.is_number()) stored.scores[name] = value.dump();
    // This may be a player's text, so it is spelled afresh, in a way that the store must accept.
    if (const auto large = value.is_string() ? read_float(value) : std::nullopt)
      stored.scores[name] = to_string(Fixed::from_raw(*large));
  }
  return stored;
}

Json to_saved_value(const Type& type, std::span<const Word> words) {
  Json members = type.base == Type::List ? Json::array() : Json::object();
  switch (type.base) {
    case Type::Float: return float_json(words[0]);
    case Type::Int:
    case Type::Entity: return words[0];
    case Type::Bool:
    case Type::Trigger: return words[0] != 0;
    case Type::Enum:
    case Type::Row: return words[0] == 0 ? Json() : Json(plain_value(type, words));
    case Type::Vector: return json_list(words, float_json);
    case Type::Text: return unpack_text(words);
    case Type::Record:
      each_field_of(type, words, [&](const Field& field, std::span<const Word> own) {
        append_member(members, field.name, to_saved_value(field.type, own));
      });
      break;
    case Type::List:
    case Type::Map:
      each_element_of(type, words, [&](std::span<const Word> key, std::span<const Word> element) {
        Json value = to_saved_value(type.element(), element);
        if (key.empty()) return members.push_back(std::move(value));
        append_member(members, plain_value(type.key(), key), std::move(value));
      });
  }
  return members;
}

std::optional<std::vector<Word>> from_saved_value(const Type& type, const Json& value) {
  std::optional<Word> word;
  switch (type.base) {
    case Type::Float: word = read_float(value); break;
    case Type::Int: word = read_int(value); break;
    case Type::Bool:
    case Type::Trigger:
      if (value.is_boolean()) word = value.get<bool>() ? 1 : 0;
      break;
    case Type::Enum:
    case Type::Row: word = read_choice(type, value); break;
    case Type::Vector: return read_vector(value);
    case Type::Record: return read_record(type, value);
    case Type::Text:
      if (!value.is_string()) break;
      if (auto words = pack_text(value.get_ref<const std::string&>(), type.capacity);
          value == unpack_text(words))
        return words;
      break;
    default: break;
  }
  return word ? std::optional{std::vector{*word}} : std::nullopt;
}

std::optional<std::vector<Word>> from_saved_key(const Type& type, const std::string& key) {
  if (type.base == Type::Int) {
    const auto number = parse_number<Word>(key);
    return number ? from_saved_value(type, *number) : std::nullopt;
  }
  auto words = from_saved_value(type, key);
  return !words && key == none ? from_saved_value(type, nullptr) : words;
}

void append_member(Json& object, std::string key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

}  // namespace statecast::saves
