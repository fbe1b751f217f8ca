// What differs from one type of variable to another. The rest of the server asks here. Only the
// operators' rules, in compiler/expression, name types too.
#pragma once

#include "core/ramp.h"
#include "core/text.h"
#include "statecast/external_values.h"
#include "statecast/type.h"

namespace statecast {

/// Of any value but a list or a map.
inline constexpr std::size_t max_value_words = limits::value_words;
/// What files call no row, and no kind.
inline constexpr std::string_view none = "none";

/// As game files spell them, in the order of `Type::Base`.
std::span<const std::string> type_names();
/// `true`, `false` and `nobody`.
const std::map<std::string, Constant, std::less<>>& named_literals();

/// The choices of an enum, or the keys of a table.
std::vector<std::string> choice_names(const Type& type);

/// As an expression would write it.
std::string format_value(const Type& type, std::span<const Word> words);
/// The same, cut short to suit a line of a report.
std::string show_value(const Type& type, std::span<const Word> words);
/// As a person would type it, so text has no quotes.
std::string plain_value(const Type& type, std::span<const Word> words);
/// Whether a file or a person writes a value as it is, and not as an expression.
bool is_written_plainly(const Type& type);
/// The words of such a value. Throws ArgumentError if it is too long.
std::vector<Word> parse_plain_value(const Type& type, std::string_view text);

/// What follows a variable's name in the name of one of its words: ".x". Hashes depend on it.
std::string word_suffix(const Type& type, std::size_t part);
/// Whether that word of a value is a `Fixed::raw()`.
bool is_float_word(const Type& type, std::size_t part);
/// The entities that a value refers to.
std::vector<EntityId> entities_in(const Type& type, std::span<const Word> words);
/// Whether a value of the type can refer to an entity.
bool holds_entities(const Type& type);
/// For a reload. Empty if the value cannot be one of the new type. A list or a map loses the
/// elements that cannot, and those that no longer fit.
std::optional<std::vector<Word>> convert_value(std::span<const Word> value, const Type& from,
                                               const Type& to);

/// Calls `visit(field, words)` for each field of a record.
template <typename Visit>
void each_field_of(const Type& record, std::span<const Word> words, const Visit& visit) {
  for (const Field& field : record.fields()) {
    visit(field, words.first(field.type.words()));
    words = words.subspan(field.type.words());
  }
}

/// Calls `visit(key, element)` for each element of a list, whose keys are empty, or of a map.
template <typename Visit>
void each_element_of(const Type& collection, std::span<const Word> words, const Visit& visit) {
  const std::size_t stride = collection.stride();
  const std::size_t key_words = stride - collection.element().words();
  for (; words.size() >= stride; words = words.subspan(stride))
    visit(words.first(key_words), words.subspan(key_words, stride - key_words));
}

/// A value from outside, and the declaration that it must fit.
struct GivenValue {
  const Argument& argument;
  std::string_view name;
  const Type& type;
  Range bounds;  ///< On a number, or on the characters of text.
};

/// Throws ArgumentError if the value does not fit.
std::vector<Word> from_argument(const GivenValue& given);
Argument to_argument(const Type& type, std::span<const Word> words);

}  // namespace statecast
