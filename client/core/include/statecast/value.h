// The values that variables, join parameters, messages and events hold.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace statecast::client {

/// Metres in right-handed axes, with Y up.
struct Vector {
  double x = 0, y = 0, z = 0;

  bool operator==(const Vector&) const = default;
};

enum class VariableType : std::uint8_t {
  Float,
  Int,
  Bool,
  Trigger,
  Enum,
  Vector,
  Entity,
  Text,
  Row,
  Record,
  List,
  Map
};

class Value;

/// Keys with their values, in the server's order.
template <typename Key>
struct Entries : std::vector<std::pair<Key, Value>> {
  using std::vector<std::pair<Key, Value>>::vector;

  /// Null if there is no such key. It is a linear search.
  const Value* find(const Key& key) const {
    for (const auto& entry : *this) {
      if (entry.first == key) return &entry.second;
    }
    return nullptr;
  }
};

using Record = Entries<std::string>;
using List = std::vector<Value>;
using Map = Entries<Value>;

/// A number also gives an int or an entity. Text also gives the choice of an enum, or the key of a
/// row. Only the server sends records, lists and maps. Read it as any variant: it is a class
/// because a bare variant takes no integer for a double, and cannot hold itself.
class Value : public std::variant<double, bool, std::string, Vector, Record, List, Map> {
 public:
  Value() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that `{{"name", "Ada"}, {"count", 3}}` is Values.
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number)
      : variant(
            static_cast<std::conditional_t<std::is_same_v<Number, bool>, bool, double>>(number)) {}
  Value(std::string text) : variant(std::move(text)) {}
  Value(std::string_view text) : variant(std::string{text}) {}
  Value(const char* text) : variant(std::string{text}) {}
  Value(const Vector& vector) : variant(vector) {}
  /// A template, so that braces never mean one of these by accident.
  template <typename Items>
    requires std::is_same_v<Items, Record> || std::is_same_v<Items, List> ||
             std::is_same_v<Items, Map>
  Value(Items items) : variant(std::in_place_type<Items>, std::move(items)) {}
  // NOLINTEND(google-explicit-constructor)

  bool operator==(const Value&) const = default;
};

using Values = std::map<std::string, Value, std::less<>>;

}  // namespace statecast::client
