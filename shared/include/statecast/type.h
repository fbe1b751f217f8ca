// The types of variables and expressions. A value of any type is one or more words.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "statecast/hash.h"
#include "statecast/maths.h"
#include "statecast/rational.h"

namespace statecast {

struct Type {
  /// The values are those of `wire::VariableType`.
  enum Base : std::uint8_t { Float, Int, Bool, Trigger, Enum, Vector, Entity, Text };

  Base base = Float;
  /// Of an enum. Its word is the key of a choice's name, so reordering them changes nothing.
  std::shared_ptr<const std::vector<Name>> choices;

  Type(Base type = Float) : base(type) {}  // NOLINT(google-explicit-constructor)
  static Type enumeration(std::span<const std::string> names);

  std::size_t words() const;
  bool is_number() const { return base == Float || base == Int; }
  bool is_truth() const { return base == Bool || base == Trigger; }
  bool is_trigger() const { return base == Trigger; }
  bool has_choices() const { return choices && !choices->empty(); }
  /// Whether each of its words is a `Fixed::raw()`.
  bool is_fixed_point() const { return base == Float || base == Vector; }

  /// Whether a value of `other` is one of this type as it stands.
  bool includes(const Type& other) const;
};

struct Variable;
const Type& type_of(const Variable& variable);

/// For messages: "a float", "one of calm, angry".
std::string describe(const Type& type);

/// A value that is known when the game is loaded.
struct Constant {
  Type type;
  std::vector<Word> words;
  std::optional<Rational> exact;  ///< Of a number whose word is rounded, such as 1 / 3600.

  static Constant of(const Vec3& v) { return {Type::Vector, {v.x.raw(), v.y.raw(), v.z.raw()}}; }
  /// The first choice of an enum; zero, false, nobody or empty for the rest.
  static Constant blank(const Type& type);

  Fixed number() const { return Fixed::from_raw(words.at(0)); }
  Vec3 vector() const {
    return {number(), Fixed::from_raw(words.at(1)), Fixed::from_raw(words.at(2))};
  }
};

}  // namespace statecast
