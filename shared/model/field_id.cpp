#include "world/fields.h"

#include <fmt/format.h>

namespace statecast {

std::string FieldId::text() const {
  std::string name{of.text};
  if (!part.text.empty()) name += fmt::format(".{}", part.text);
  if (item > 0) name += fmt::format("[{}]", item);
  return name;
}

// Flattened so that the keys of the fixed fields are worked out by the compiler.
[[gnu::flatten]] Hash digest_of(const World& world, const Entity& entity) {
  Hash sum = 0;
  each_field(world, entity, [&](const FieldId& field, Word value) {
    sum += combine(field.key(), static_cast<std::uint64_t>(value));
  });
  return combine(sum, entity.id().number);
}

}  // namespace statecast
