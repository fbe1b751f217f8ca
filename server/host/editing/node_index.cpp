#include "host/editing/node_index.h"

namespace statecast::editing {

void NodeIndex::add_items(const Node& parent) {
  for (const Node& item : parent.items) {
    const Place& start = item.key_place.line > 0 ? item.key_place : item.place;
    starts_.try_emplace({start.line, start.column}, &item);
    parents_[&item] = &parent;
    add_items(item);
  }
}

std::vector<Place> NodeIndex::places_around(const Place& place) const {
  const auto next = starts_.upper_bound({place.line, place.column});
  if (next == starts_.begin()) return {};
  std::vector<Place> places;
  for (const Node* node = std::prev(next)->second; parents_.contains(node);
       node = parents_.at(node)) {
    // A map of states starts where its first state does, and an alias's value at its anchor.
    if (node->key != "states" && node->place.line >= node->key_place.line)
      places.push_back(node->place);
    if (node->key_place.line > 0) places.push_back(node->key_place);
  }
  return places;
}

}  // namespace statecast::editing
