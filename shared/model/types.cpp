#include "model/types.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/throw_error.h"
#include "document/diagnostics.h"
#include "model/table.h"
#include "statecast/ids.h"

namespace statecast {
namespace {

using Words = std::span<const Word>;
using Value = std::vector<Word>;

/// Within these a double is exact, and a Fixed does not saturate.
constexpr double largest_int = 9e15;
constexpr double largest_float = 1e11;

[[noreturn]] void refuse(const GivenValue& given, std::string_view rule) {
  throw_error<ArgumentError>(printable(fmt::format("\"{}\" must be {}", given.name, rule)));
}

template <typename Wanted>
Wanted expect(const GivenValue& given) {
  if (const auto* value = std::get_if<Wanted>(&given.argument)) return *value;
  refuse(given, describe(given.type));
}

Word fixed_word(const GivenValue& given, double number) {
  if (std::abs(number) <= largest_float) return std::llround(number * Fixed::scale);
  refuse(given, fmt::format("within {:g} of 0", largest_float));
}

Word whole_word(const GivenValue& given, double low, double high) {
  const auto number = expect<double>(given);
  if (number >= low && number <= high && number == std::floor(number))
    return static_cast<Word>(number);
  refuse(given, describe(given.type));
}

Value bounded(const GivenValue& given, Word word) {
  const Word nearest = given.bounds.clamp(word);
  if (nearest == word) return {word};
  refuse(given, fmt::format("at {} {}", word < nearest ? "least" : "most",
                            format_value(given.type, {&nearest, 1})));
}

std::string format_fixed(Word word) {
  return word == max_word ? "infinity" : to_string(Fixed::from_raw(word));
}

double fixed_to_double(Word word) { return Fixed::from_raw(word).to_double(); }

/// U+202A to U+202E and U+2066 to U+2069, with which a name could reverse the line that it is in.
bool has_bidi_control(std::string_view text) {
  for (; text.size() >= 3; text.remove_prefix(1)) {
    const std::string_view next = text.substr(0, 3);
    if ((next >= "\xe2\x80\xaa" && next <= "\xe2\x80\xae") ||
        (next >= "\xe2\x81\xa6" && next <= "\xe2\x81\xa9"))
      return true;
  }
  return false;
}

struct TypeRules {
  std::string_view name;
  std::string (*describe)(const Type&);
  std::string (*format)(const Type&, Words);
  Argument (*to_argument)(const Type&, Words);
  Value (*from_argument)(const GivenValue&);
};

constexpr TypeRules float_rules{
    .name = "float",
    .describe = [](const Type&) -> std::string { return "a float"; },
    .format = [](const Type&, Words w) { return format_fixed(w[0]); },
    .to_argument = [](const Type&, Words w) -> Argument { return fixed_to_double(w[0]); },
    .from_argument =
        [](const GivenValue& given) {
          return bounded(given, fixed_word(given, expect<double>(given)));
        }};

constexpr TypeRules int_rules{
    .name = "int",
    .describe = [](const Type&) -> std::string { return "an int"; },
    .format = [](const Type&, Words w) { return std::to_string(w[0]); },
    .to_argument = [](const Type&, Words w) -> Argument { return static_cast<double>(w[0]); },
    .from_argument =
        [](const GivenValue& given) {
          return bounded(given, whole_word(given, -largest_int, largest_int));
        }};

constexpr TypeRules bool_rules{
    .name = "bool",
    .describe = [](const Type&) -> std::string { return "a bool"; },
    .format = [](const Type&, Words w) { return fmt::to_string(w[0] != 0); },
    .to_argument = [](const Type&, Words w) -> Argument { return w[0] != 0; },
    .from_argument = [](const GivenValue& given) { return Value{expect<bool>(given) ? 1 : 0}; }};

constexpr TypeRules trigger_rules{
    .name = "trigger",
    .describe = [](const Type&) -> std::string { return "a trigger"; },
    .format = bool_rules.format,
    .to_argument = bool_rules.to_argument,
    .from_argument = bool_rules.from_argument};

std::string format_choice(const Type& type, Words words) {
  const auto choice = std::ranges::find(*type.choices, words[0], &Name::key);
  return choice == type.choices->end() ? std::string{none} : choice->text;
}

Value choice_from_argument(const GivenValue& given) {
  const auto& choices = *given.type.choices;
  const auto name = expect<std::string>(given);
  const auto found = std::ranges::find(choices, name, &Name::text);
  if (found != choices.end()) return {found->key};
  if (!given.type.may_be_none || name != none) refuse(given, describe(given.type));
  return {0};
}

std::string describe_choices(const Type& type) {
  return fmt::format("{} {}", type.choices->size() == 1 ? "the choice" : "one of",
                     fmt::join(choice_names(type), ", "));
}

constexpr TypeRules enum_rules{
    .name = "enum",
    .describe = describe_choices,
    .format = format_choice,
    .to_argument = [](const Type& type, Words w) -> Argument { return format_choice(type, w); },
    .from_argument = choice_from_argument};

std::string format_vector(const Type& /*type*/, Words w) {
  return fmt::format("[{}, {}, {}]", format_fixed(w[0]), format_fixed(w[1]), format_fixed(w[2]));
}

Argument vector_to_argument(const Type& /*type*/, Words w) {
  return std::array{fixed_to_double(w[0]), fixed_to_double(w[1]), fixed_to_double(w[2])};
}

Value vector_from_argument(const GivenValue& given) {
  const auto [x, y, z] = expect<std::array<double, 3>>(given);
  return {fixed_word(given, x), fixed_word(given, y), fixed_word(given, z)};
}

constexpr TypeRules vector_rules{.name = "vector",
                                 .describe = [](const Type&) -> std::string { return "a vector"; },
                                 .format = format_vector,
                                 .to_argument = vector_to_argument,
                                 .from_argument = vector_from_argument};

constexpr TypeRules entity_rules{
    .name = "entity",
    .describe = [](const Type& type) -> std::string {
      if (!type.kinds) return "an entity";
      return fmt::format("an entity of kind {}",
                         fmt::join(names_of(*type.kinds, &Name::text), " or "));
    },
    .format = [](const Type&, Words w) { return w[0] == 0 ? "nobody" : fmt::format("#{}", w[0]); },
    .to_argument = int_rules.to_argument,
    .from_argument =
        [](const GivenValue& given) { return Value{whole_word(given, 0, UINT32_MAX)}; }};

Value text_from_argument(const GivenValue& given) {
  const auto text = expect<std::string>(given);
  if (printable(text) != text || has_bidi_control(text))
    refuse(given, "UTF-8 with no control characters");
  const Word most = std::min<Word>(given.bounds.high, given.type.capacity);
  if (count_characters(text) > most) refuse(given, fmt::format("at most {} characters long", most));
  if (text.size() > given.type.capacity)
    refuse(given, fmt::format("at most {} bytes long in UTF-8", given.type.capacity));
  if (count_characters(without_blank_ends(text)) < given.bounds.low) {
    refuse(given, fmt::format("at least {} character{} long, without the spaces at its ends",
                              given.bounds.low, given.bounds.low == 1 ? "" : "s"));
  }
  return pack_text(text, given.type.capacity);
}

constexpr TypeRules text_rules{
    .name = "text",
    .describe = [](const Type& type) -> std::string {
      if (type.capacity <= limits::text_bytes) return "text";
      return fmt::format("text of up to {} bytes", type.capacity);
    },
    .format = [](const Type&, Words w) { return fmt::format("'{}'", unpack_text(w)); },
    .to_argument = [](const Type&, Words w) -> Argument { return unpack_text(w); },
    .from_argument = text_from_argument};

std::string format_row(const Type& type, Words words) {
  const auto row = type.table->find(words[0]);
  return row ? type.table->keys[*row].text : std::string{none};
}

Value row_from_argument(const GivenValue& given) {
  const auto* number = std::get_if<double>(&given.argument);
  const auto key = number != nullptr ? fmt::to_string(*number) : expect<std::string>(given);
  const Table& table = *given.type.table;
  // The key is compared too, since whoever wrote it could have searched for an equal hash.
  const auto row = table.find(name_key(key));
  if (row && table.keys[*row].text == key) return {name_key(key)};
  if (key != none && !key.empty()) refuse(given, describe(given.type));
  return {0};
}

constexpr TypeRules row_rules{
    .name = "row",
    .describe = [](const Type& type) { return "a row of " + type.table->name; },
    .format = format_row,
    .to_argument = [](const Type& type, Words w) -> Argument { return format_row(type, w); },
    .from_argument = row_from_argument};

/// Calls `visit(name, type, words)` for a record's fields, or for a list's or a map's elements.
void each_member(const Type& type, Words words, const auto& visit) {
  if (type.base == Type::Record) {
    return each_field_of(
        type, words, [&](const Field& field, Words own) { visit(field.name, field.type, own); });
  }
  each_element_of(type, words, [&](Words key, Words element) {
    visit(key.empty() ? "" : plain_value(type.key(), key), type.element(), element);
  });
}

std::string describe_members(const Type& type) {
  if (type.base == Type::List) return "a list, each of " + describe(type.element());
  if (type.base == Type::Map)
    return fmt::format("a map from {} to {}", describe(type.key()), describe(type.element()));
  return fmt::format("a record of {}", fmt::join(names_of(type.fields(), &Field::name), ", "));
}

std::string format_members(const Type& type, Words words) {
  const bool is_list = type.base == Type::List;
  std::vector<std::string> members;
  each_member(type, words, [&](const std::string& name, const Type& of, Words member) {
    members.push_back((is_list ? "" : name + ": ") + format_value(of, member));
  });
  return fmt::format("{}{}{}", is_list ? '[' : '{', fmt::join(members, ", "), is_list ? ']' : '}');
}

Argument members_to_argument(const Type& type, Words words) {
  Elements elements;
  if (type.base != Type::List) elements.names.emplace();
  each_member(type, words, [&](const std::string& name, const Type& of, Words member) {
    elements.values.push_back(to_argument(of, member));
    if (elements.names) elements.names->push_back(name);
  });
  return elements;
}

Elements expect_elements(const GivenValue& given) {
  const bool is_list = given.type.base == Type::List;
  // JSON cannot tell a list of three numbers from a vector.
  const auto* three = std::get_if<std::array<double, 3>>(&given.argument);
  auto elements =
      three != nullptr ? Elements{{three->begin(), three->end()}} : expect<Elements>(given);
  if (is_list ? elements.names.has_value()
              : !elements.names || elements.names->size() != elements.values.size())
    refuse(given, describe(given.type));
  return elements;
}

void append_words(Value& value, Words more) { value.insert(value.end(), more.begin(), more.end()); }

Value record_from_argument(const GivenValue& given) {
  const Elements elements = expect_elements(given);
  Value value;
  std::size_t known = 0;
  for (const auto& [name, type] : given.type.fields()) {
    const auto at =
        index_of(Word{std::ranges::find(*elements.names, name) - elements.names->begin()});
    const std::string path = fmt::format("{}.{}", given.name, name);
    known += at < elements.values.size() ? 1 : 0;
    append_words(value, at < elements.values.size()
                            ? from_argument({elements.values[at], path, type})
                            : Constant::blank(type).words);
  }
  if (known < elements.values.size()) refuse(given, describe(given.type));
  return value;
}

Value collection_from_argument(const GivenValue& given) {
  const Type& type = given.type;
  const Elements elements = expect_elements(given);
  if (elements.values.size() > type.capacity)
    refuse(given, fmt::format("at most {} elements long", type.capacity));
  Value value;
  std::set<Value> keys;
  for (std::size_t i = 0; i < elements.values.size(); ++i) {
    const std::string name = elements.names ? (*elements.names)[i] : std::to_string(i);
    const std::string path = fmt::format("{}[{}]", given.name, name.substr(0, limits::name_bytes));
    if (elements.names) {
      const bool is_numeric = type.key().base == Type::Int || type.key().base == Type::Entity;
      const auto number = is_numeric ? parse_number<Word>(trimmed(name, "#")) : std::nullopt;
      const Value key = from_argument(
          {number ? Argument{static_cast<double>(*number)} : Argument{name}, path, type.key()});
      if (!keys.insert(key).second) refuse(given, "a map with each key once");
      append_words(value, key);
    }
    append_words(value, from_argument({elements.values[i], path, type.element()}));
  }
  return value;
}

constexpr TypeRules composite_rules(std::string_view name, Value (*from)(const GivenValue&)) {
  return {name, describe_members, format_members, members_to_argument, from};
}

/// In the order of `Type::Base`.
constexpr std::array type_rules{float_rules,
                                int_rules,
                                bool_rules,
                                trigger_rules,
                                enum_rules,
                                vector_rules,
                                entity_rules,
                                text_rules,
                                row_rules,
                                composite_rules("record", record_from_argument),
                                composite_rules("list", collection_from_argument),
                                composite_rules("map", collection_from_argument)};

const TypeRules& rules_of(const Type& type) { return type_rules[type.base]; }

std::optional<Value> convert_record(Words value, const Type& from, const Type& to) {
  Value converted;
  for (const Field& field : to.fields()) {
    std::optional<Value> words = Constant::blank(field.type).words;
    each_field_of(from, value, [&](const Field& old, Words own) {
      if (old.name == field.name) words = convert_value(own, old.type, field.type);
    });
    if (!words) return std::nullopt;
    append_words(converted, *words);
  }
  return converted;
}

Value convert_collection(Words value, const Type& from, const Type& to) {
  Value converted;
  std::set<Value> keys;
  each_element_of(from, value, [&](Words old_key, Words old) {
    const auto key = old_key.empty() ? Value{} : convert_value(old_key, from.key(), to.key());
    const auto element = convert_value(old, from.element(), to.element());
    if (!key || !element || converted.size() == to.capacity * to.stride()) return;
    if (!key->empty() && !keys.insert(*key).second) return;
    append_words(converted, *key);
    append_words(converted, *element);
  });
  return converted;
}

/// The field that has word `part` of a record. `part` becomes the word of that field.
const Field& field_at(const Type& record, std::size_t& part) {
  const Field* field = record.fields().data();
  for (; part >= field->type.words(); ++field) part -= field->type.words();
  return *field;
}

bool offers(const Type& type, Word word) {
  if (type.base == Type::Row) return type.table->find(word).has_value();
  return type.choices && std::ranges::count(*type.choices, word, &Name::key) > 0;
}

}  // namespace

std::span<const std::string> type_names() {
  static const auto names = std::apply(
      [](const auto&... rules) { return std::array{std::string{rules.name}...}; }, type_rules);
  return names;
}

const std::map<std::string, Constant, std::less<>>& named_literals() {
  static const std::map<std::string, Constant, std::less<>> literals{
      {"true", {Type::Bool, {1}}}, {"false", {Type::Bool, {0}}}, {"nobody", {Type::Entity, {0}}}};
  return literals;
}

std::vector<std::string> choice_names(const Type& type) {
  if (type.base == Type::Row) return names_of(type.table->keys, &Name::text);
  return type.choices ? names_of(*type.choices, &Name::text) : std::vector<std::string>{};
}

std::string describe(const Type& type) { return rules_of(type).describe(type); }

std::string format_value(const Type& type, Words words) {
  return rules_of(type).format(type, words);
}

std::string show_value(const Type& type, Words words) {
  constexpr std::size_t most_bytes = 300;
  return abbreviated(format_value(type, words), most_bytes);
}

std::string plain_value(const Type& type, Words words) {
  return is_written_plainly(type) ? std::get<std::string>(to_argument(type, words))
                                  : format_value(type, words);
}

bool is_written_plainly(const Type& type) { return type.base == Type::Text; }

Value parse_plain_value(const Type& type, std::string_view text) {
  Value words = pack_text(text, type.capacity);
  if (unpack_text(words) == text) return words;
  throw_error<ArgumentError>(fmt::format("text holds at most {} bytes of UTF-8", type.capacity));
}

std::string word_suffix(const Type& type, std::size_t part) {
  if (type.base == Type::Vector) return fmt::format(".{}", "xyz"[part]);
  if (type.base == Type::Text) return fmt::format("[{}]", part);
  if (type.base != Type::Record) return {};
  const Field& field = field_at(type, part);
  return fmt::format(".{}{}", field.name, word_suffix(field.type, part));
}

bool is_float_word(const Type& type, std::size_t part) {
  return (type.base == Type::Record ? field_at(type, part).type : type).is_fixed_point();
}

std::vector<EntityId> entities_in(const Type& type, Words words) {
  if (type.base != Type::Entity || words[0] == 0) return {};
  return {EntityId::from_word(words[0])};
}

bool holds_entities(const Type& type) {
  return type.base == Type::Entity ||
         std::ranges::any_of(type.fields(), holds_entities, &Field::type);
}

std::optional<Value> convert_value(Words value, const Type& from, const Type& to) {
  if (from.base == Type::Int && to.base == Type::Float)
    return Value{Fixed::from_int(value[0]).raw()};
  if (from.base == Type::Float && to.base == Type::Int)
    return Value{Fixed::from_raw(value[0]).floor()};
  // An enum may grow into a table, since both go by the keys of their names.
  const auto is_named = [](const Type& type) {
    return type.base == Type::Enum || type.base == Type::Row;
  };
  if (is_named(from) && is_named(to)) {
    const bool is_lost = offers(from, value[0]) && !offers(to, value[0]);
    return is_lost ? std::nullopt : std::optional{Value{value[0]}};
  }
  if (from.base != to.base) return std::nullopt;
  if (to.base == Type::Text) return pack_text(unpack_text(value), to.capacity);
  if (to.base == Type::Record) return convert_record(value, from, to);
  if (to.is_collection()) return convert_collection(value, from, to);
  return Value{value.begin(), value.end()};
}

Value from_argument(const GivenValue& given) { return rules_of(given.type).from_argument(given); }

Argument to_argument(const Type& type, Words words) {
  return rules_of(type).to_argument(type, words);
}

}  // namespace statecast
