#include "model/signature.h"

#include <fmt/format.h>

#include <cmath>

#include "document/diagnostics.h"

namespace statecast {
namespace {

/// Within these a double is exact, and a Fixed does not saturate.
constexpr double largest_int = 9e15;
constexpr double largest_float = 1e11;

/// U+202A to U+202E and U+2066 to U+2069, with which a name could reverse the line that it is in.
bool turns_text_round(std::string_view text) {
  for (; text.size() >= 3; text.remove_prefix(1)) {
    const std::string_view next = text.substr(0, 3);
    if ((next >= "\xe2\x80\xaa" && next <= "\xe2\x80\xae") ||
        (next >= "\xe2\x81\xa6" && next <= "\xe2\x81\xa9"))
      return true;
  }
  return false;
}

class FieldReader {
 public:
  explicit FieldReader(const PayloadField& field) : field_(field) {}

  std::vector<Word> read(const Argument& argument) const {
    switch (field_.type.base) {
      case Type::Float: return {bounded(fixed(as<double>(argument)))};
      case Type::Int: return {bounded(whole(as<double>(argument), -largest_int, largest_int))};
      case Type::Entity: return {whole(as<double>(argument), 0, UINT32_MAX)};
      case Type::Bool:
      case Type::Trigger: return {as<bool>(argument) ? 1 : 0};
      case Type::Enum: return {choice(as<std::string>(argument))};
      case Type::Text: return text(as<std::string>(argument));
      case Type::Vector: break;
    }
    const auto [x, y, z] = as<std::array<double, 3>>(argument);
    return {fixed(x), fixed(y), fixed(z)};
  }

 private:
  [[noreturn]] void refuse(std::string_view rule) const {
    throw ArgumentError{printable(fmt::format("\"{}\" must be {}", field_.name, rule))};
  }

  template <typename Wanted>
  Wanted as(const Argument& argument) const {
    if (const auto* value = std::get_if<Wanted>(&argument)) return *value;
    refuse(describe(field_.type));
  }

  Word fixed(double number) const {
    if (!(std::abs(number) <= largest_float))
      refuse(fmt::format("within {:g} of 0", largest_float));
    return std::llround(number * Fixed::scale);
  }

  Word whole(double number, double low, double high) const {
    if (!(number >= low && number <= high) || number != std::floor(number))
      refuse(describe(field_.type));
    return static_cast<Word>(number);
  }

  Word bounded(Word word) const {
    const Word nearest = field_.bounds.clamp(word);
    if (nearest == word) return word;
    refuse(fmt::format("at {} {}", word < nearest ? "least" : "most",
                       format_value(field_.type, {&nearest, 1})));
  }

  Word choice(const std::string& name) const {
    const auto found = std::ranges::find(*field_.type.choices, name, &Name::text);
    if (found == field_.type.choices->end()) refuse(describe(field_.type));
    return found->key;
  }

  std::vector<Word> text(const std::string& given) const {
    const Word most = std::min<Word>(field_.bounds.high, limits::text_bytes);
    if (std::ssize(given) > most) refuse(fmt::format("at most {} bytes long", most));
    if (std::ssize(given) < field_.bounds.low)
      refuse(fmt::format("at least {} bytes long", field_.bounds.low));
    if (printable(given) != given || turns_text_round(given))
      refuse("UTF-8 with no control characters");
    const TextWords words = pack_text(given);
    return {words.begin(), words.end()};
  }

  const PayloadField& field_;
};

}  // namespace

std::vector<Word> to_words(std::span<const PayloadField> fields, const NamedArguments& arguments) {
  std::vector<std::string> names;
  std::vector<Word> words;
  for (const PayloadField& field : fields) {
    names.push_back(field.name);
    const auto given = arguments.find(field.name);
    const std::vector<Word> value =
        given == arguments.end() ? field.initial : FieldReader{field}.read(given->second);
    words.insert(words.end(), value.begin(), value.end());
  }
  for (const auto& [name, value] : arguments) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw ArgumentError{fmt::format("no value named {} is declared{}", quoted_name(name),
                                    printable(suggest(name.substr(0, limits::name_bytes), names)))};
  }
  return words;
}

Argument to_argument(const Type& type, std::span<const Word> words) {
  const auto number = [&](std::size_t i) { return Fixed::from_raw(words[i]).to_double(); };
  switch (type.base) {
    case Type::Float: return number(0);
    case Type::Int:
    case Type::Entity: return static_cast<double>(words[0]);
    case Type::Bool:
    case Type::Trigger: return words[0] != 0;
    case Type::Enum: return format_value(type, words);
    case Type::Text: return unpack_text(words);
    case Type::Vector: break;
  }
  return std::array{number(0), number(1), number(2)};
}

NamedArguments to_arguments(std::span<const PayloadField> fields, std::span<const Word> words) {
  NamedArguments arguments;
  for (const PayloadField& field : fields)
    arguments[field.name] = to_argument(field.type, words.subspan(field.word, field.type.words()));
  return arguments;
}

std::string quoted_name(std::string_view name) {
  return fmt::format("\"{}\"", printable(name.substr(0, limits::name_bytes)));
}

}  // namespace statecast
