// Between values from outside a world and the words of a declared payload.
#pragma once

#include <stdexcept>

#include "model/event.h"
#include "model/argument.h"

namespace statecast {

/// Its message is safe to print, and to show to whoever sent the values.
class ArgumentError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Fields that are not named take their defaults. Throws ArgumentError for a value that is not
/// declared, or not of its field's type or bounds.
std::vector<Word> to_words(std::span<const PayloadField> fields, const NamedArguments& arguments);

Argument to_argument(const Type& type, std::span<const Word> words);
NamedArguments to_arguments(std::span<const PayloadField> fields, std::span<const Word> words);

/// A name that came from outside, in quotes, and short and tame enough to repeat.
std::string quoted_name(std::string_view name);

}  // namespace statecast
