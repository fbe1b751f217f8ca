#include "model/payload.h"

#include <fmt/format.h>

#include "core/throw_error.h"
#include "document/diagnostics.h"

namespace statecast {
std::vector<Word> to_words(std::span<const PayloadField> fields, const NamedArguments& arguments) {
  const auto names = names_of(fields, &PayloadField::name);
  std::vector<Word> words = pack_payload(fields, [&](const PayloadField& field) {
    const auto given = arguments.find(field.name);
    return given == arguments.end()
               ? field.initial
               : from_argument({given->second, field.name, field.type, field.bounds});
  });
  for (const auto& [name, value] : arguments) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw_error<ArgumentError>(
        fmt::format("no value named {} is declared{}", quoted_name(name),
                    printable(suggest(name.substr(0, limits::name_bytes), names))));
  }
  return words;
}

NamedArguments to_arguments(std::span<const PayloadField> fields, std::span<const Word> words) {
  NamedArguments arguments;
  for (const PayloadField& field : fields)
    arguments[field.name] = to_argument(field.type, field_value(fields, field, words));
  return arguments;
}

std::string quoted_name(std::string_view name) {
  return fmt::format("\"{}\"", printable(name.substr(0, limits::name_bytes)));
}

}  // namespace statecast
