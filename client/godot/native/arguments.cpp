#include "arguments.h"

namespace statecast::godot {
namespace {

std::optional<client::Value> to_value(const Variant& variant) {
  if (const auto flag = variant.to_bool()) return *flag;
  if (const auto number = variant.to_number()) return *number;
  if (const auto vector = variant.to_vector()) return *vector;
  return variant.to_text();
}

}  // namespace

template <>
std::optional<bool> read_argument(const Variant& argument) {
  return argument.to_bool();
}

template <>
std::optional<double> read_argument(const Variant& argument) {
  return argument.to_number();
}

template <>
std::optional<std::uint32_t> read_argument(const Variant& argument) {
  const double number = argument.to_number().value_or(-1);
  if (number >= 0 && number <= UINT32_MAX) return static_cast<std::uint32_t>(number);
  return std::nullopt;
}

template <>
std::optional<std::string> read_argument(const Variant& argument) {
  return argument.to_text();
}

template <>
std::optional<client::Vector> read_argument(const Variant& argument) {
  return argument.to_vector();
}

template <>
std::optional<Bytes> read_argument(const Variant& argument) {
  return argument.to_bytes();
}

template <>
std::optional<client::Values> read_argument(const Variant& argument) {
  const auto entries = argument.to_entries();
  if (!entries) return std::nullopt;
  client::Values values;
  for (const auto& [key, item] : *entries) {
    const auto name = key.to_text();
    const auto value = to_value(item);
    if (!name || !value) return std::nullopt;
    values[*name] = *value;
  }
  return values;
}

}  // namespace statecast::godot
