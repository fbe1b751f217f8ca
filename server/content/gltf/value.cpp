#include "content/gltf/value.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace statecast::gltf {

Value::Value(const nlohmann::json* json, std::string path, std::string_view key)
    : json_(json == nullptr || json->is_null() ? nullptr : json),
      path_(std::move(path)),
      key_(key) {}

Value Value::operator[](std::string_view key) const {
  if (*this && !json_->is_object()) reject("an object");
  return {*this && json_->contains(key) ? &json_->at(key) : nullptr,
          fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key), key};
}

std::size_t Value::size() const {
  if (*this && !json_->is_array()) reject("an array");
  return *this ? json_->size() : 0;
}

Value Value::at(std::size_t index) const {
  return {index < size() ? &json_->at(index) : nullptr, fmt::format("{}[{}]", path_, index)};
}

Value Value::item(const Value& reference) const {
  Value found = at(reference.integer());
  if (!found) fail("{} refers to {}, which it does not have", reference.path_, found.path_);
  return found;
}

std::vector<Value> Value::items() const {
  std::vector<Value> all;
  if (*this && json_->is_object()) {
    for (const auto& entry : json_->items()) all.push_back((*this)[entry.key()]);
  } else {
    for (std::size_t i = 0; i < size(); ++i) all.push_back(at(i));
  }
  return all;
}

std::size_t Value::integer() const {
  // glTF allows 3.0 for 3. The bound keeps the product of a count and a stride within 64 bits.
  const double value = *this && json_->is_number() ? json_->get<double>() : -1;
  if (value < 0 || value > UINT32_MAX || value != std::floor(value)) {
    reject(fmt::format("a whole number from 0 to {}", UINT32_MAX));
  }
  return static_cast<std::size_t>(value);
}

double Value::number() const {
  if (!*this || !json_->is_number()) reject("a number");
  return json_->get<double>();
}

bool Value::flag() const {
  if (*this && !json_->is_boolean()) reject("true or false");
  return *this && json_->get<bool>();
}

std::string_view Value::text() const {
  if (!*this) return {};
  if (!json_->is_string()) reject("a string");
  return json_->get_ref<const std::string&>();
}

void Value::reject(std::string_view wanted) const {
  fail("it is not valid glTF 2.0: {} should be {}{}", path_, wanted,
       *this ? "" : ", but is missing");
}

}  // namespace statecast::gltf
