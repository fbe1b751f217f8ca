#include "content/tiled/syntax.h"

#include "core/limits.h"

namespace statecast::tiled {

const Place& NodeFactory::place_at(std::size_t offset) {
  for (; offset_ < std::min(offset, text_.size()); ++offset_) {
    if (text_[offset_] == '\n') {
      ++place_.line;
      place_.column = 1;
    } else if ((text_[offset_] & 0xc0) != 0x80) {
      ++place_.column;
    }
  }
  return place_;
}

Node& NodeFactory::add(Node& parent, std::string key, Node node) {
  if (++nodes_ > limits::map_values)
    fail(place_, "a file of a map may have at most {} values besides its tiles",
         limits::map_values);
  node.key = std::move(key);
  node.key_place = node.place;
  return parent.items.emplace_back(std::move(node));
}

void NodeFactory::check_depth(std::size_t depth) const {
  if (depth > limits::document_depth)
    fail(place_, "the file nests more than {} deep", limits::document_depth);
}

}  // namespace statecast::tiled
