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

struct Field;
struct Table;

struct Type {
  /// The values are those of `wire::VariableType`.
  enum Base : std::uint8_t {
    Float,
    Int,
    Bool,
    Trigger,
    Enum,
    Vector,
    Entity,
    Text,
    Row,     ///< Its word is the key of the row's name, or 0 for none.
    Record,  ///< Its words are those of its fields.
    // A value of these is its elements' words end to end. A map's element starts with its key.
    List,
    Map,
  };
  static constexpr std::uint32_t usual_text_bytes = 64;

  Base base = Float;
  /// Of a row, and of an enum of kinds or of levels. Its word is then 0.
  bool may_be_none = false;
  /// The most bytes of a text, or elements of a list or a map.
  std::uint32_t capacity = 0;
  /// Of an enum. Its word is the key of a choice's name, so reordering them changes nothing.
  std::shared_ptr<const std::vector<Name>> choices;
  /// Of an entity that is narrowed to some kinds.
  std::shared_ptr<const std::vector<Name>> kinds;
  const Table* table = nullptr;  ///< Of a row. The game owns it.
  /// A record's fields, a list's element, or a map's key and element.
  std::shared_ptr<const std::vector<Field>> members;

  Type(Base type = Float)  // NOLINT(google-explicit-constructor)
      : base(type), capacity(type == Text ? usual_text_bytes : 0) {}
  static Type enumeration(std::span<const std::string> names);
  static Type text(std::size_t bytes);
  static Type row(const Table& of);
  static Type record(std::vector<Field> fields);
  static Type list(Type element, std::size_t most);
  static Type map(Type key, Type element, std::size_t most);

  /// What it takes in an entity's record or in a payload, which is 1 for a list or a map.
  std::size_t words() const;
  bool is_number() const { return base == Float || base == Int; }
  bool is_truth() const { return base == Bool || base == Trigger; }
  bool is_trigger() const { return base == Trigger; }
  bool is_collection() const { return base == List || base == Map; }
  bool has_choices() const { return choices && !choices->empty(); }
  /// Whether each of its words is a `Fixed::raw()`.
  bool is_fixed_point() const { return base == Float || base == Vector; }

  /// Empty unless it is a record, a list or a map.
  std::span<const Field> fields() const;
  // These are of a list or a map.
  const Type& element() const;
  /// Of a map alone.
  const Type& key() const;
  /// The words of one element, with its key.
  std::size_t stride() const;

  /// Whether a value of `other` is one of this type as it stands, unless it has too many elements.
  bool includes(const Type& other) const;
  /// Whether a value may have this many words.
  bool fits(std::size_t size) const;
};

struct Field {
  std::string name;
  Type type;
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
  /// The first choice of an enum; zero, false, nobody, none or empty for the rest.
  static Constant blank(const Type& type);

  Fixed number() const { return Fixed::from_raw(words.at(0)); }
  Vec3 vector() const {
    return {number(), Fixed::from_raw(words.at(1)), Fixed::from_raw(words.at(2))};
  }
};

}  // namespace statecast
