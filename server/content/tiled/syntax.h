// Parses Tiled's maps, tilesets and templates. XML and JSON give the same tree, which has the keys
// of Tiled's JSON, except that a list of tiles is one text of numbers and commas.
#pragma once

#include "content/error.h"

namespace statecast::tiled {

// These throw ContentError.
Node parse_xml(const std::string& text, const Place& file);
Node parse_json(const std::string& text, const Place& file);

/// Makes the nodes of one file, in the order of its text, and keeps them within the limits.
class NodeFactory {
 public:
  NodeFactory(std::string_view text, const Place& file) : text_(text), place_{file.file, 1, 1} {}

  /// The place of a byte. An offset before the last one that was asked for counts as that one.
  const Place& place_at(std::size_t offset);
  /// Appends a node to a list, or to a map under `key`. Returns the stored node.
  Node& add(Node& parent, std::string key, Node node);
  /// Throws if a file may not nest this deeply.
  void check_depth(std::size_t depth) const;

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Place place_;
  std::size_t nodes_ = 0;
};

}  // namespace statecast::tiled
