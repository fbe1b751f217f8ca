#include "model/types.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/throw_error.h"
#include "document/diagnostics.h"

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
  std::string_view description;
  std::size_t words = 1;
  std::string (*format)(const Type&, Words);
  Argument (*to_argument)(const Type&, Words);
  Value (*from_argument)(const GivenValue&);
  std::string (*word_suffix)(std::size_t) = [](std::size_t) { return std::string{}; };
  /// Null unless a value is written plainly.
  Value (*parse_plain)(std::string_view) = nullptr;
};

constexpr TypeRules float_rules{
    .name = "float",
    .description = "a float",
    .format = [](const Type&, Words w) { return format_fixed(w[0]); },
    .to_argument = [](const Type&, Words w) -> Argument { return fixed_to_double(w[0]); },
    .from_argument =
        [](const GivenValue& given) {
          return bounded(given, fixed_word(given, expect<double>(given)));
        }};

constexpr TypeRules int_rules{
    .name = "int",
    .description = "an int",
    .format = [](const Type&, Words w) { return std::to_string(w[0]); },
    .to_argument = [](const Type&, Words w) -> Argument { return static_cast<double>(w[0]); },
    .from_argument =
        [](const GivenValue& given) {
          return bounded(given, whole_word(given, -largest_int, largest_int));
        }};

constexpr TypeRules bool_rules{
    .name = "bool",
    .description = "a bool",
    .format = [](const Type&, Words w) { return fmt::to_string(w[0] != 0); },
    .to_argument = [](const Type&, Words w) -> Argument { return w[0] != 0; },
    .from_argument = [](const GivenValue& given) { return Value{expect<bool>(given) ? 1 : 0}; }};

constexpr TypeRules trigger_rules{.name = "trigger",
                                  .description = "a trigger",
                                  .format = bool_rules.format,
                                  .to_argument = bool_rules.to_argument,
                                  .from_argument = bool_rules.from_argument};

std::string format_choice(const Type& type, Words words) {
  const auto choice = std::ranges::find(*type.choices, words[0], &Name::key);
  return choice == type.choices->end() ? "none" : choice->text;
}

Value choice_from_argument(const GivenValue& given) {
  const auto& choices = *given.type.choices;
  const auto found = std::ranges::find(choices, expect<std::string>(given), &Name::text);
  if (found == choices.end()) refuse(given, describe(given.type));
  return {found->key};
}

constexpr TypeRules enum_rules{
    .name = "enum",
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

constexpr TypeRules vector_rules{
    .name = "vector",
    .description = "a vector",
    .words = 3,
    .format = format_vector,
    .to_argument = vector_to_argument,
    .from_argument = vector_from_argument,
    .word_suffix = [](std::size_t part) { return fmt::format(".{}", "xyz"[part]); }};

constexpr TypeRules entity_rules{
    .name = "entity",
    .description = "an entity",
    .format = [](const Type&, Words w) { return w[0] == 0 ? "nobody" : fmt::format("#{}", w[0]); },
    .to_argument = int_rules.to_argument,
    .from_argument =
        [](const GivenValue& given) { return Value{whole_word(given, 0, UINT32_MAX)}; }};

Value parse_text(std::string_view text) {
  const TextWords words = pack_text(text);
  if (unpack_text(words) == text) return {words.begin(), words.end()};
  throw_error<ArgumentError>(
      fmt::format("text holds at most {} bytes of UTF-8", limits::text_bytes));
}

Value text_from_argument(const GivenValue& given) {
  const auto text = expect<std::string>(given);
  if (printable(text) != text || has_bidi_control(text))
    refuse(given, "UTF-8 with no control characters");
  const Word most = std::min<Word>(given.bounds.high, limits::text_bytes);
  if (count_characters(text) > most) refuse(given, fmt::format("at most {} characters long", most));
  if (text.size() > limits::text_bytes)
    refuse(given, fmt::format("at most {} bytes long in UTF-8", limits::text_bytes));
  if (count_characters(without_blank_ends(text)) < given.bounds.low) {
    refuse(given, fmt::format("at least {} character{} long, without the spaces at its ends",
                              given.bounds.low, given.bounds.low == 1 ? "" : "s"));
  }
  return parse_text(text);
}

constexpr TypeRules text_rules{
    .name = "text",
    .description = "text",
    .words = max_value_words,
    .format = [](const Type&, Words w) { return fmt::format("'{}'", unpack_text(w)); },
    .to_argument = [](const Type&, Words w) -> Argument { return unpack_text(w); },
    .from_argument = text_from_argument,
    .word_suffix = [](std::size_t part) { return fmt::format("[{}]", part); },
    .parse_plain = parse_text};

/// In the order of `Type::Base`.
constexpr std::array type_rules{float_rules, int_rules,    bool_rules,   trigger_rules,
                                enum_rules,  vector_rules, entity_rules, text_rules};

const TypeRules& rules_of(const Type& type) { return type_rules[type.base]; }

/// A copy of one column, so that a client links none of the functions in the others.
template <auto Column>
constexpr auto column =
    std::apply([](const auto&... rules) { return std::array{rules.*Column...}; }, type_rules);

}  // namespace

std::size_t Type::words() const { return column<&TypeRules::words>[base]; }

Type Type::enumeration(std::span<const std::string> names) {
  Type type{Enum};
  type.choices = std::make_shared<const std::vector<Name>>(names.begin(), names.end());
  return type;
}

bool Type::includes(const Type& other) const {
  if (is_truth()) return other.is_truth();
  if (base != other.base) return false;
  return base != Enum || std::ranges::all_of(*other.choices, [&](const Name& choice) {
           return std::ranges::find(*choices, choice.key, &Name::key) != choices->end();
         });
}

Constant Constant::blank(const Type& type) {
  Constant constant{type, std::vector<Word>(type.words())};
  if (type.base == Type::Enum && !type.choices->empty()) {
    constant.words[0] = type.choices->front().key;
  }
  return constant;
}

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
  return type.choices ? names_of(*type.choices, &Name::text) : std::vector<std::string>{};
}

std::string describe(const Type& type) {
  if (!type.choices) return std::string{column<&TypeRules::description>[type.base]};
  std::string text = type.choices->size() == 1 ? "the choice" : "one of";
  for (const char* separator = " "; const Name& choice : *type.choices)
    text += std::exchange(separator, ", ") + choice.text;
  return text;
}

std::string format_value(const Type& type, Words words) {
  return rules_of(type).format(type, words);
}

std::string plain_value(const Type& type, Words words) {
  return is_written_plainly(type) ? std::get<std::string>(to_argument(type, words))
                                  : format_value(type, words);
}

bool is_written_plainly(const Type& type) { return rules_of(type).parse_plain != nullptr; }

Value parse_plain_value(const Type& type, std::string_view text) {
  return rules_of(type).parse_plain(text);
}

std::string word_suffix(const Type& type, std::size_t part) {
  return rules_of(type).word_suffix(part);
}

std::vector<EntityId> entities_in(const Type& type, Words words) {
  if (type.base != Type::Entity || words[0] == 0) return {};
  return {EntityId::from_word(words[0])};
}

void convert_value(Words value, const Type& from, const Type& to, std::span<Word> into) {
  if (from.base == Type::Int && to.base == Type::Float) {
    into[0] = Fixed::from_int(value[0]).raw();
  } else if (from.base == Type::Float && to.base == Type::Int) {
    into[0] = Fixed::from_raw(value[0]).floor();
  } else if (from.base == to.base) {
    const auto offers = [&](const Type& type) {
      return type.choices && std::ranges::count(*type.choices, value[0], &Name::key) > 0;
    };
    if (offers(to) || !offers(from)) std::ranges::copy(value, into.begin());
  }
}

Value from_argument(const GivenValue& given) { return rules_of(given.type).from_argument(given); }

Argument to_argument(const Type& type, Words words) {
  return rules_of(type).to_argument(type, words);
}

}  // namespace statecast
