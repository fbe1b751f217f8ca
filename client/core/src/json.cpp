#include "json.h"

#include <nlohmann/json.hpp>

namespace statecast::client {
namespace {

using nlohmann::json;

/// As in ../../web/src/core.ts. No answer of a server's goes as deep.
constexpr int deepest_json = 8;

Value from_json(const json& source, int depth) {
  if (source.is_number()) return source.get<double>();
  if (source.is_boolean()) return source.get<bool>();
  if (source.is_string()) return source.get<std::string>();
  if (depth == deepest_json) return List{};
  if (source.is_object()) {
    Record fields;
    for (const auto& field : source.items())
      fields.emplace_back(field.key(), from_json(field.value(), depth + 1));
    return fields;
  }
  List items;
  if (source.is_array()) {
    for (const json& item : source) items.push_back(from_json(item, depth + 1));
  }
  return items;
}

struct ToJson {
  json operator()(const auto& plain) const { return plain; }
  json operator()(const Vector& /*vector*/) const { return nullptr; }
  json operator()(const Map& /*map*/) const { return nullptr; }
  json operator()(const List& list) const {
    json items = json::array();
    for (const Value& item : list) items.push_back(std::visit(*this, item));
    return items;
  }
  json operator()(const Record& record) const {
    json fields = json::object();
    for (const auto& [name, value] : record) fields[name] = std::visit(*this, value);
    return fields;
  }
};

}  // namespace

Value read_json(std::string_view text) { return from_json(json::parse(text, nullptr, false), 0); }

std::string write_json(const Value& value) {
  return std::visit(ToJson{}, value).dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace statecast::client
