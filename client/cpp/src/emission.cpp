#include "emission.h"

#include "core/text.h"

namespace statecast::client {
namespace {

Value decode_field(VariableType type, const VariableLayout& layout, std::span<const Word> payload) {
  const auto words = payload.subspan(layout.first_word, layout.words);
  switch (type) {
    case VariableType::Float: return to_float(words[0]);
    case VariableType::Int: return words[0];
    case VariableType::Bool:
    case VariableType::Trigger: return words[0] != 0;
    case VariableType::Enum: return layout.choice_named_by(words[0]).value_or("");
    case VariableType::Vector: return to_vector(words);
    case VariableType::Entity: return EntityId::from_word(words[0]).number;
    case VariableType::Text: break;
  }
  return unpack_text(words);
}

}  // namespace

Event Emission::decode() const {
  Event event{entity, kind, definition->name, tick};
  for (std::size_t i = 0; i < definition->fields.size(); ++i) {
    const VariableInfo& field = definition->fields[i];
    event.values.emplace(field.name, decode_field(field.type, definition->layouts[i], payload));
  }
  return event;
}

}  // namespace statecast::client
