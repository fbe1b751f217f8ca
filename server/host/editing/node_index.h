// Finds the nodes of a document that are written around a place.
#pragma once

#include <map>
#include <vector>

#include "document/node.h"

namespace statecast::editing {

/// A node has no end, so a place counts as inside the last node that starts at or before it. The
/// document must outlive the index.
class NodeIndex {
 public:
  explicit NodeIndex(const Node& document) { add_items(document); }

  /// Where each key and each value around `place` starts, from the innermost.
  std::vector<Place> places_around(const Place& place) const;

 private:
  void add_items(const Node& parent);

  /// By line and column. The nodes that an alias repeats are here only at their anchor.
  std::map<std::pair<int, int>, const Node*> starts_;
  std::map<const Node*, const Node*> parents_;
};

}  // namespace statecast::editing
