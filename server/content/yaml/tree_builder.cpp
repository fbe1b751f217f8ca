#include "content/yaml/tree_builder.h"

#include <algorithm>

#include "core/limits.h"

namespace statecast {
namespace {

/// Keys and values together, after aliases expand. Leaves room for UTF-16 growing into UTF-8.
constexpr std::size_t document_text_bytes = 4 * limits::file_bytes;

}  // namespace

void TreeBuilder::open(Node collection, Anchor anchor) {
  check_depth(1, collection.place);
  count_towards_limit(built_, {.nodes = 1}, collection.place);
  open_.push_back({std::move(collection), anchor});
}

void TreeBuilder::close() {
  Collection closed = std::move(open_.back());
  open_.pop_back();
  if (closed.node.is_map()) resolve_keys(closed);
  attach(std::move(closed.node), closed.anchor);
}

void TreeBuilder::add(Node leaf, Anchor anchor) {
  count_towards_limit(built_, {.nodes = expects_key() ? 0U : 1U, .bytes = leaf.text.size()},
                      leaf.place);
  attach(std::move(leaf), anchor);
}

void TreeBuilder::add_alias(Anchor anchor, const Place& place) {
  const auto original = anchored_.find(anchor);
  if (original == anchored_.end()) {
    fail(place, "this alias is inside the value that it names; move it outside");
  }
  const Size size = size_of(original->second);
  check_depth(size.depth, place);
  count_towards_limit(built_, size, place);
  Node copy = original->second;
  if (expects_key()) copy.place = place;
  attach(std::move(copy), 0);
}

void TreeBuilder::add_merge_key(const Place& place) {
  open_.back().merges.push_back(open_.back().node.items.size());
  add(Node::scalar("<<", place), 0);
}

bool TreeBuilder::expects_key() const {
  return !open_.empty() && open_.back().node.is_map() && !open_.back().key;
}

const Node* TreeBuilder::pending_key() const {
  return !open_.empty() && open_.back().key ? &*open_.back().key : nullptr;
}

TreeBuilder::Size TreeBuilder::size_of(const Node& node) {
  const bool collection = node.is_list() || node.is_map();
  Size size{1, node.text.size() + node.key.size(), collection ? 1U : 0U};
  for (const Node& item : node.items) {
    const Size part = size_of(item);
    size = {size.nodes + part.nodes, size.bytes + part.bytes, std::max(size.depth, part.depth + 1)};
  }
  return size;
}

void TreeBuilder::count_towards_limit(Size& total, const Size& size, const Place& place) {
  total.nodes += size.nodes;
  total.bytes += size.bytes;
  if (total.nodes <= limits::document_nodes && total.bytes <= document_text_bytes) return;
  fail(place,
       "the file has more than {} values or {} MiB of text once its "
       "aliases are expanded; split it, or use fewer aliases",
       limits::document_nodes, document_text_bytes >> 20);
}

void TreeBuilder::check_depth(std::size_t depth, const Place& place) const {
  if (open_.size() + depth <= limits::document_depth) return;
  fail(place, "lists and maps are nested more than {} deep; flatten them", limits::document_depth);
}

void TreeBuilder::attach(Node node, Anchor anchor) {
  if (anchor != 0) {
    count_towards_limit(copied_, size_of(node), node.place);
    anchored_.emplace(anchor, node);
  }
  if (open_.empty()) {
    document_ = std::move(node);
  } else if (expects_key()) {
    if (node.is_empty()) fail(node.place, R"(a key is missing; write one before the ":")");
    if (!node.is_scalar())
      fail(node.place, "a key cannot be a list or a map; write a name, or put it in quotes");
    open_.back().key = std::move(node);
  } else {
    Collection& parent = open_.back();
    if (parent.key) {
      node.key = std::move(parent.key->text);
      node.key_place = std::move(parent.key->place);
      parent.key.reset();
    }
    parent.node.items.push_back(std::move(node));
  }
}

/// Drops duplicate keys, and puts merged items where their `<<` stood. The map's own keys win over
/// merged keys, and an earlier merge wins over a later merge.
void TreeBuilder::resolve_keys(Collection& map) {
  std::vector<Node>& items = map.node.items;
  const auto is_merge = [&](std::size_t i) { return std::ranges::binary_search(map.merges, i); };
  std::map<std::string_view, const Node*> winners;
  std::vector<Node*> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!is_merge(i)) winners.emplace(items[i].key, &items[i]);
  }
  if (winners.size() == items.size()) return;

  for (std::size_t i = 0; i < items.size(); ++i) {
    if (is_merge(i)) {
      for (Node& merged : merged_maps(items[i])) {
        for (Node& item : merged.items) {
          count_towards_limit(copied_, {.nodes = 1, .bytes = item.key.size()}, items[i].key_place);
          if (winners.emplace(item.key, &item).second) kept.push_back(&item);
        }
      }
    } else if (const Node* first = winners.at(items[i].key); first != &items[i]) {
      diagnostics_.error(items[i].key_place,
                         R"(duplicate key "{}", first given on line {}; rename or remove one)",
                         first->key, first->key_place.line);
    } else {
      kept.push_back(&items[i]);
    }
  }
  std::vector<Node> resolved;
  resolved.reserve(kept.size());
  for (Node* item : kept) resolved.push_back(std::move(*item));
  items = std::move(resolved);
}

std::span<Node> TreeBuilder::merged_maps(Node& value) {
  const std::span<Node> maps = value.is_list() ? std::span{value.items} : std::span{&value, 1};
  if (std::ranges::all_of(maps, &Node::is_map)) return maps;
  diagnostics_.error(value.key_place, R"("<<" merges a map or a list of maps, as in "<<: *name")");
  return {};
}

}  // namespace statecast
