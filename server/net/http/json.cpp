#include "net/http/json.h"

#include <algorithm>
#include <cmath>

namespace statecast {
namespace {

/// No value of a game nests deeper than a list of records of vectors.
std::optional<Argument> argument_of(const Json& value, int levels_left = 3) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_structured() || levels_left == 0) return std::nullopt;
  const auto is_number = [](const Json& part) { return part.is_number(); };
  if (value.is_array() && value.size() == 3 && std::all_of(value.begin(), value.end(), is_number))
    return value.get<std::array<double, 3>>();

  Elements elements;
  if (value.is_object()) elements.names.emplace();
  for (const auto& entry : value.items()) {
    std::optional<Argument> element = argument_of(entry.value(), levels_left - 1);
    if (!element) return std::nullopt;
    elements.values.push_back(std::move(*element));
    if (elements.names) elements.names->push_back(entry.key());
  }
  return elements;
}

struct JsonWriter {
  Json operator()(const auto& plain) const { return Json(plain); }
  Json operator()(const Elements& elements) const {
    Json json = elements.names ? Json::object() : Json::array();
    for (std::size_t i = 0; i < elements.values.size(); ++i)
      (elements.names ? json[(*elements.names)[i]] : json[i]) = json_of(elements.values[i]);
    return json;
  }
};

}  // namespace

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Argument& argument) {
  // So that a count or an id is 3, and not 3.0.
  const auto* number = std::get_if<double>(&argument);
  if (number != nullptr && std::abs(*number) < 1e18 && *number == std::floor(*number))
    return static_cast<std::int64_t>(*number);
  return std::visit(JsonWriter{}, argument);
}

Json json_of(const NamedArguments& arguments) {
  Json object = Json::object();
  for (const auto& [name, value] : arguments) object[name] = json_of(value);
  return object;
}

std::optional<NamedArguments> arguments_of(const Json& object) {
  if (!object.is_object()) return std::nullopt;
  NamedArguments arguments;
  for (const auto& entry : object.items()) {
    std::optional<Argument> argument = argument_of(entry.value());
    if (!argument) return std::nullopt;
    arguments[entry.key()] = std::move(*argument);
  }
  return arguments;
}

http::Response http::json_response(const Json& json, Status status) {
  return {status,
          "application/json",
          std::make_shared<const std::string>(text_of(json) + "\n"),
          {{"Cache-Control", "no-store"}}};
}

}  // namespace statecast
