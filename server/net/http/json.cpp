#include "net/http/json.h"

#include <algorithm>
#include <cmath>

namespace statecast {
namespace {

std::optional<Argument> argument_of(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  const auto is_number = [](const Json& part) { return part.is_number(); };
  if (value.is_array() && value.size() == 3 && std::all_of(value.begin(), value.end(), is_number))
    return value.get<std::array<double, 3>>();
  return std::nullopt;
}

}  // namespace

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Argument& argument) {
  // So that a count or an id is 3, and not 3.0.
  const auto* number = std::get_if<double>(&argument);
  if (number != nullptr && std::abs(*number) < 1e18 && *number == std::floor(*number))
    return static_cast<std::int64_t>(*number);
  return std::visit([](const auto& value) { return Json(value); }, argument);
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
