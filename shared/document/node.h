// A game file as a tree, with the place of everything in it. YAML, SCXML and machines built in
// code all become this, so there is one compiler.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "statecast/hash.h"

namespace statecast {

struct Place {
  std::shared_ptr<const std::string> file;
  int line = 0;    ///< From 1; 0 for the file as a whole.
  int column = 0;  ///< From 1, in characters.

  static Place in_file(std::string name);

  /// The place that follows `text`, if `text` starts here.
  Place after(std::string_view text) const;
  std::string_view file_name() const { return file ? *file : std::string_view{}; }
};

/// "guard.yaml:14:15"
std::string to_string(const Place& place);

struct Node {
  enum class Shape : std::uint8_t { Empty, Scalar, List, Map };

  Shape shape = Shape::Empty;
  std::string text;         ///< Of a scalar, as written. Whoever reads it gives it a type.
  std::vector<Node> items;  ///< Of a list or a map, in the file's order.
  Place place;              ///< Of a quoted scalar, just inside the quote.
  std::string key;          ///< Set on the items of a map, where it is unique.
  Place key_place;

  static Node scalar(std::string text, Place place = {});
  static Node list(Place place = {});
  static Node map(Place place = {});

  bool is_empty() const { return shape == Shape::Empty; }
  bool is_scalar() const { return shape == Shape::Scalar; }
  bool is_list() const { return shape == Shape::List; }
  bool is_map() const { return shape == Shape::Map; }

  /// The item of a map under `name`, or null.
  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);

  /// Puts `value` in a map, in place of any item of that name. Returns the stored item.
  Node& set(std::string name, Node value);
  /// Appends `value` to a list. Returns the stored item.
  Node& add(Node value);

  /// Gives it, and all inside it, one place.
  void move_to(const Place& where);
  /// The key of a map's item, as a scalar of its own.
  Node key_node() const { return scalar(key, key_place); }
};

/// A hash of a node's contents, which ignores its place and formatting.
Hash hash_of(const Node& node);

}  // namespace statecast
