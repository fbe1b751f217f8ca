// Reads text as a file and shows what came of it, in a form that tests can compare.
#pragma once

#include <string>
#include <string_view>

#include "content/yaml/yaml.h"

namespace statecast {

/// `{a=<1> b=[<x> _]}`, where `_` is an empty node.
inline std::string outline(const Node& node) {
  if (node.is_empty()) return "_";
  if (node.is_scalar()) return '<' + node.text + '>';
  std::string items;
  for (const Node& item : node.items) {
    if (!items.empty()) items += ' ';
    items += (node.is_map() ? item.key + '=' : "") + outline(item);
  }
  return node.is_map() ? '{' + items + '}' : '[' + items + ']';
}

inline std::string all_errors(const Diagnostics& diagnostics) {
  std::string lines;
  for (const Diagnostic& error : diagnostics.errors()) lines += to_string(error) + '\n';
  return lines;
}

/// The errors of the file "f", one to a line, then the outline of its document if there is one.
inline std::string outcome(std::string_view bytes) {
  Diagnostics diagnostics;
  const auto document = read_yaml(bytes, "f", diagnostics);
  return all_errors(diagnostics) + (document ? outline(*document) : "");
}

inline std::string repeated(std::string_view part, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += part;
  return text;
}

}  // namespace statecast
