// The values that join parameters, messages and events carry.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

namespace statecast::client {

/// Metres in right-handed axes, with Y up.
struct Vector {
  double x = 0, y = 0, z = 0;

  bool operator==(const Vector&) const = default;
};

enum class VariableType : std::uint8_t { Float, Int, Bool, Trigger, Enum, Vector, Entity, Text };

/// A number also gives an int or an entity, and text the choice of an enum. Read it as any variant.
/// It is a class only because a bare variant takes no integer for a double.
class Value : public std::variant<double, bool, std::string, Vector> {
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
  // NOLINTEND(google-explicit-constructor)

  bool operator==(const Value&) const = default;
};

using Values = std::map<std::string, Value, std::less<>>;

}  // namespace statecast::client
