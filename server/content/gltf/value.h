// A value in a glTF file's JSON, with its path for error messages.
#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "content/assets/importers.h"

namespace statecast::gltf {

/// Does not own its JSON. An absent value has no items. Reading a value as the wrong type throws
/// ContentError with no place, as any function of this namespace may.
class Value {
 public:
  explicit Value(const nlohmann::json& root) : json_(&root) {}

  explicit operator bool() const { return json_ != nullptr; }
  /// Such as "nodes[3].mesh".
  const std::string& path() const { return path_; }
  /// The value's key in its parent object.
  const std::string& key() const { return key_; }

  Value operator[](std::string_view key) const;
  /// The length of an array.
  std::size_t size() const;
  Value at(std::size_t index) const;
  /// The item of this array whose index `reference` holds.
  Value item(const Value& reference) const;
  /// The items of an array, or the values of an object.
  std::vector<Value> items() const;

  std::size_t integer() const;
  std::size_t integer(std::size_t fallback) const { return *this ? integer() : fallback; }
  double number() const;
  /// False if absent.
  bool flag() const;
  /// Empty if absent.
  std::string_view text() const;

  template <std::size_t Count>
  std::array<double, Count> numbers(std::array<double, Count> fallback) const {
    if (*this && size() != Count) reject(fmt::format("{} numbers", Count));
    for (std::size_t i = 0; i < size(); ++i) fallback.at(i) = at(i).number();
    return fallback;
  }

  /// Throws an error which says that this value should be `wanted`.
  [[noreturn]] void reject(std::string_view wanted) const;

 private:
  Value(const nlohmann::json* json, std::string path, std::string_view key = {});

  const nlohmann::json* json_;
  std::string path_;
  std::string key_;
};

}  // namespace statecast::gltf
