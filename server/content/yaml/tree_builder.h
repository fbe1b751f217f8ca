// Builds a document from its nodes in file order. It pairs keys with values, expands aliases and
// merges, and enforces the limits on size and depth.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "content/error.h"

namespace statecast {

/// Any call may throw ContentError.
class TreeBuilder {
 public:
  /// An anchor's number, or 0 for no anchor.
  using Anchor = std::size_t;

  explicit TreeBuilder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Starts `collection`, which is an empty list or map.
  void open(Node collection, Anchor anchor);
  void close();
  /// Adds a scalar or an empty node.
  void add(Node leaf, Anchor anchor);
  void add_alias(Anchor anchor, const Place& place);
  /// Adds the key `<<`, whose value's items are merged into the map.
  void add_merge_key(const Place& place);

  bool expects_key() const;
  /// The key whose value comes next, or null.
  const Node* pending_key() const;
  void drop_pending_key() { open_.back().key.reset(); }

  /// Empty until the outermost node is complete.
  std::optional<Node>& document() { return document_; }

 private:
  struct Size {
    std::size_t nodes = 0;
    std::size_t bytes = 0;
    std::size_t depth = 0;
  };

  struct Collection {
    Node node;
    Anchor anchor = 0;
    std::optional<Node> key;
    std::vector<std::size_t> merges;  ///< Indices of the items under `<<`, ascending.
  };

  static Size size_of(const Node& node);
  static void count_towards_limit(Size& total, const Size& size, const Place& place);
  void check_depth(std::size_t depth, const Place& place) const;
  void attach(Node node, Anchor anchor);
  void resolve_keys(Collection& map);
  std::span<Node> merged_maps(Node& value);

  Diagnostics& diagnostics_;
  std::vector<Collection> open_;
  std::map<Anchor, Node> anchored_;
  std::optional<Node> document_;
  Size built_;
  /// The work done for anchors and merges. It has its own limit, since nesting them copies the same
  /// nodes many times.
  Size copied_;
};

}  // namespace statecast
