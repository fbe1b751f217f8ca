#include "content/node_builders.h"

#include <fmt/core.h>

#include <algorithm>

namespace statecast {

void set_scalar(Node& map, std::string key, std::string text) {
  map.set(std::move(key), Node::scalar(std::move(text), map.place));
}

void set_unless_empty(Node& map, std::string key, Node value) {
  if (!value.items.empty()) map.set(std::move(key), std::move(value));
}

void set_one_or_list(Node& map, std::string key, std::vector<Node> items) {
  if (items.empty()) return;
  Node list = Node::list(items.front().place);
  list.items = std::move(items);
  map.set(std::move(key), std::move(list.items.size() == 1 ? list.items.front() : list));
}

Node map_with(std::string key, Node value) {
  Node map = Node::map(value.place);
  map.set(std::move(key), std::move(value));
  return map;
}

std::string quote_name(std::string_view name) {
  const bool is_plain = !name.empty() && !is_digit(name.front()) && name != "and" && name != "or" &&
                        name != "not" && std::ranges::all_of(name, is_word_character);
  return is_plain ? std::string{name} : fmt::format("`{}`", name);
}

}  // namespace statecast
