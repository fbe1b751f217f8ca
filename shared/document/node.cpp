#include "document/node.h"

#include <fmt/core.h>

#include <algorithm>

namespace statecast {

Place Place::in_file(std::string name) {
  return {std::make_shared<const std::string>(std::move(name))};
}

Place Place::after(std::string_view text) const {
  const auto starts_character = [](char c) { return (c & 0xc0) != 0x80; };
  return {file, line, column + static_cast<int>(std::ranges::count_if(text, starts_character))};
}

std::string to_string(const Place& place) {
  if (place.line == 0) return std::string{place.file_name()};
  return fmt::format("{}:{}:{}", place.file_name(), place.line, place.column);
}

Node Node::scalar(std::string text, Place place) {
  return {.shape = Shape::Scalar, .text = std::move(text), .place = std::move(place)};
}

Node Node::list(Place place) { return {.shape = Shape::List, .place = std::move(place)}; }

Node Node::map(Place place) { return {.shape = Shape::Map, .place = std::move(place)}; }

const Node* Node::find(std::string_view name) const {
  const auto item = std::ranges::find(items, name, &Node::key);
  return is_map() && item != items.end() ? &*item : nullptr;
}

Node* Node::find(std::string_view name) {
  const auto item = std::ranges::find(items, name, &Node::key);
  return is_map() && item != items.end() ? &*item : nullptr;
}

Node& Node::set(std::string name, Node value) {
  shape = Shape::Map;
  Node* const old = find(name);
  value.key = std::move(name);
  value.key_place = value.place;
  if (old == nullptr) return items.emplace_back(std::move(value));
  return *old = std::move(value);
}

Node& Node::add(Node value) {
  shape = Shape::List;
  return items.emplace_back(std::move(value));
}

void Node::move_to(const Place& where) {
  place = key_place = where;
  for (Node& item : items) item.move_to(where);
}

Hash hash_of(const Node& node) {
  Hash hash = combine(name_key(node.key), name_key(node.text));
  for (const Node& item : node.items) hash = combine(hash, hash_of(item));
  return hash;
}

}  // namespace statecast
