#include "model/field_id.h"

#include <fmt/format.h>

namespace statecast {

std::string FieldId::text() const {
  std::string name{of.text};
  if (!part.text.empty()) name += fmt::format(".{}", part.text);
  if (item > 0) name += fmt::format("[{}]", item);
  return name;
}

}  // namespace statecast
