#include "host/field_json.h"

#include "model/types.h"

namespace statecast::host {

Json field_json(const PayloadField& field) {
  Json json{{"name", field.name},
            {"type", type_names()[field.type.base]},
            {"initial", json_of(to_argument(field.type, field.initial))}};
  for (const std::string& choice : choice_names(field.type)) json["choices"].push_back(choice);
  const bool is_text = field.type.base == Type::Text;
  const auto add_bound = [&](const char* key, Word bound) {
    if (std::abs(bound) != max_word)
      json[key] = json_of(to_argument(is_text ? Type::Int : field.type, {&bound, 1}));
  };
  add_bound("min", field.bounds.low);
  add_bound("max",
            is_text ? std::min<Word>(field.bounds.high, field.type.capacity) : field.bounds.high);
  return json;
}

}  // namespace statecast::host
