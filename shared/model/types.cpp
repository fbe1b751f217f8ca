#include "model/type.h"

#include <fmt/format.h>

#include <algorithm>

namespace statecast {

Type Type::enumeration(std::span<const std::string> names) {
  Type type{Enum};
  type.choices = std::make_shared<const std::vector<Name>>(names.begin(), names.end());
  return type;
}

std::size_t Type::words() const {
  if (base == Text) return max_value_words;
  return base == Vector ? 3 : 1;
}

bool Type::includes(const Type& other) const {
  if (is_truth()) return other.is_truth();
  if (base != other.base) return false;
  return base != Enum || std::ranges::all_of(*other.choices, [&](const Name& choice) {
           return std::ranges::find(*choices, choice.key, &Name::key) != choices->end();
         });
}

std::span<const std::string> type_names() {
  static const std::array<std::string, 8> names{"float", "int",    "bool",   "trigger",
                                                "enum",  "vector", "entity", "text"};
  return names;
}

std::string describe(const Type& type) {
  if (type.base == Type::Text) return "text";
  if (type.base != Type::Enum) {
    const bool vowel = type.base == Type::Int || type.base == Type::Entity;
    return fmt::format("{} {}", vowel ? "an" : "a", type_names()[type.base]);
  }
  std::vector<std::string_view> names;
  for (const Name& choice : *type.choices) names.emplace_back(choice.text);
  return fmt::format("{} {}", names.size() == 1 ? "the choice" : "one of", fmt::join(names, ", "));
}

std::string format_value(const Type& type, std::span<const Word> words) {
  const auto number = [&](std::size_t i) {
    if (words[i] == max_word) return std::string{"infinity"};
    return to_string(Fixed::from_raw(words[i]));
  };
  switch (type.base) {
    case Type::Float: return number(0);
    case Type::Int: return std::to_string(words[0]);
    case Type::Bool:
    case Type::Trigger: return words[0] != 0 ? "true" : "false";
    case Type::Vector: return fmt::format("[{}, {}, {}]", number(0), number(1), number(2));
    case Type::Entity: return words[0] == 0 ? "nobody" : fmt::format("#{}", words[0]);
    case Type::Text: return fmt::format("'{}'", unpack_text(words));
    case Type::Enum: break;
  }
  const auto choice = std::ranges::find(*type.choices, words[0], &Name::key);
  return choice == type.choices->end() ? "none" : choice->text;
}

Constant Constant::blank(const Type& type) {
  Constant constant{type, std::vector<Word>(type.words())};
  if (type.base == Type::Enum && !type.choices->empty()) {
    constant.words[0] = type.choices->front().key;
  }
  return constant;
}

}  // namespace statecast
