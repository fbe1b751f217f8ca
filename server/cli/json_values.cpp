#include "cli/json_values.h"

#include <cmath>

namespace statecast::cli {
namespace {

Json json_of(const Argument& argument) {
  // So that a count or an id is 3, and not 3.0.
  const auto* number = std::get_if<double>(&argument);
  if (number != nullptr && std::abs(*number) < 1e18 && *number == std::floor(*number))
    return static_cast<Word>(*number);
  return std::visit([](const auto& value) { return Json(value); }, argument);
}

Json json_of(const PayloadField& field) {
  Json json{{"name", field.name},
            {"type", type_names()[field.type.base]},
            {"initial", json_of(to_argument(field.type, field.initial))}};
  if (field.type.choices) {
    for (const Name& choice : *field.type.choices) json["choices"].push_back(choice.text);
  }
  const bool is_text = field.type.base == Type::Text;
  const auto add_bound = [&](const char* key, Word bound) {
    if (std::abs(bound) != max_word)
      json[key] = json_of(to_argument(is_text ? Type::Int : field.type, {&bound, 1}));
  };
  add_bound("min", field.bounds.low);
  add_bound("max",
            is_text ? std::min<Word>(field.bounds.high, limits::text_bytes) : field.bounds.high);
  return json;
}

}  // namespace

Json join_form(const Game& game) {
  Json parameters = Json::array();
  for (const PayloadField& field : game.join_parameters()) {
    if (!field.is_trusted && field.name != "user") parameters.push_back(json_of(field));
  }
  return {{"game", game.name}, {"parameters", parameters}};
}

Json host_event_json(const HostEvent& event) {
  Json values = Json::object();
  for (const auto& [name, value] : event.values) values[name] = json_of(value);
  return {{"event", event.name},
          {"tick", event.tick.number},
          {"entity", event.entity.number},
          {"kind", event.kind},
          {"values", values}};
}

}  // namespace statecast::cli
