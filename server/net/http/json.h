// JSON as the server reads and writes it, and a game's values in it.
#pragma once

#include <nlohmann/json.hpp>

#include "net/http/exchange.h"
#include "statecast/external_values.h"

namespace statecast {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 are replaced.
std::string text_of(const Json& json);

Json json_of(const Argument& argument);
Json json_of(const NamedArguments& arguments);

/// An array with `convert` of each item.
Json json_list(const auto& items, const auto& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

/// Empty unless it is an object of `argument_forms`.
std::optional<NamedArguments> arguments_of(const Json& object);
inline constexpr std::string_view argument_forms =
    "a JSON object of numbers, booleans, text, and lists or objects of those";

namespace http {

/// The response forbids caching.
Response json_response(const Json& json, Status status = Status::Ok);

}  // namespace http
}  // namespace statecast
