// Helpers for the importers, which build a document out of a file in another format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "document/node.h"

namespace statecast {

/// Sets a scalar in a map, and gives it the map's place.
void set_scalar(Node& map, std::string key, std::string text);
/// Sets a list or a map in a map, unless it has no items.
void set_unless_empty(Node& map, std::string key, Node value);
/// Sets one item, or a list of several, as a behaviour allows wherever it takes a list.
void set_one_or_list(Node& map, std::string key, std::vector<Node> items);
/// A map with one item, at the place of that item.
Node map_with(std::string key, Node value);

/// `name` as an expression must write it: in backticks unless it is a plain word.
std::string quote_name(std::string_view name);

}  // namespace statecast
