// What differs from one type of variable to another. types.cpp has a row for each type, and the
// rest of the server asks here. Only the operators' rules, in compiler/expression, name types too.
#pragma once

#include "core/ramp.h"
#include "core/text.h"
#include "statecast/external_values.h"
#include "statecast/type.h"

namespace statecast {

inline constexpr std::size_t max_value_words = std::tuple_size_v<TextWords>;

/// As game files spell them, in the order of `Type::Base`.
std::span<const std::string> type_names();
/// `true`, `false` and `nobody`.
const std::map<std::string, Constant, std::less<>>& named_literals();

/// Empty unless it is an enum.
std::vector<std::string> choice_names(const Type& type);

/// As an expression would write it.
std::string format_value(const Type& type, std::span<const Word> words);
/// As a person would type it, so text has no quotes.
std::string plain_value(const Type& type, std::span<const Word> words);
/// Whether a file or a person writes a value as it is, and not as an expression.
bool is_written_plainly(const Type& type);
/// The words of such a value. Throws ArgumentError if it is too long.
std::vector<Word> parse_plain_value(const Type& type, std::string_view text);

/// What follows a variable's name in the name of one of its words: ".x". Hashes depend on it.
std::string word_suffix(const Type& type, std::size_t part);
/// The entities that a value refers to.
std::vector<EntityId> entities_in(const Type& type, std::span<const Word> words);
/// For a reload. Writes a value over the default in `into`, unless it cannot be one of that type.
void convert_value(std::span<const Word> value, const Type& from, const Type& to,
                   std::span<Word> into);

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
