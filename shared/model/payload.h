// Converts between named values from outside a world and the words of an event's payload.
#pragma once

#include "model/event.h"
#include "statecast/external_values.h"

namespace statecast {

/// Fields that are not named take their defaults. Throws ArgumentError for a value that is not
/// declared, or not of its field's type or bounds.
std::vector<Word> to_words(std::span<const PayloadField> fields, const NamedArguments& arguments);

NamedArguments to_arguments(std::span<const PayloadField> fields, std::span<const Word> words);

/// A name that came from outside, in quotes, and short and tame enough to repeat.
std::string quoted_name(std::string_view name);

}  // namespace statecast
