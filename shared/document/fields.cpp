#include "document/fields.h"

#include <algorithm>
#include <cassert>

#include "document/scalars.h"

namespace statecast {
namespace {

std::string describe_shape(const Node& node) {
  switch (node.shape) {
    case Node::Shape::Empty: return "nothing";
    case Node::Shape::Scalar: return fmt::format("\"{}\"", node.text);
    case Node::Shape::List: return "a list";
    case Node::Shape::Map: break;
  }
  return "a map";
}

}  // namespace

Fields::Fields(const Node& node, std::string_view what, std::span<const Key> keys,
               Diagnostics& diagnostics)
    : node_(node), keys_(keys), diagnostics_(diagnostics) {
  if (!node.is_map() && !is_null(node)) {
    diagnostics.error(node.place, "expected {} as \"key: value\" pairs, but found {}", what,
                      describe_shape(node));
    return;
  }
  const std::size_t errors_before = diagnostics.error_count();
  for (const Node& item : node.items) {
    if (std::ranges::find(keys, item.key, &Key::name) != keys.end()) continue;
    diagnostics.error(item.key_place, "{} has no key \"{}\"{}", what, item.key,
                      suggest(item.key, names_of(keys, &Key::name)));
  }
  // A missing key is most often the misspelt one that was just reported.
  if (diagnostics.error_count() != errors_before) return;
  for (const Key& key : keys) {
    if (key.required && node.find(key.name) == nullptr) {
      diagnostics.error(node.place, "{} needs \"{}\": {}", what, key.name, key.help);
    }
  }
}

const Node* Fields::find(std::string_view key) const {
  assert(std::ranges::find(keys_, key, &Key::name) != keys_.end());
  return node_.find(key);
}

bool Fields::flag(std::string_view key, bool otherwise) const {
  const Node* node = find(key);
  if (node == nullptr) return otherwise;
  if (const auto value = parse_bool(node->text)) return *value;
  if (node->text == "yes" || node->text == "no") return node->text == "yes";
  diagnostics_.error(node->place, "\"{}\" must be true or false, but is {}", key,
                     describe_shape(*node));
  return otherwise;
}

std::string Fields::text(std::string_view key) const {
  const Node* node = find(key);
  return node == nullptr ? "" : read_text(*node, diagnostics_).value_or("");
}

std::span<const Node> Fields::list(std::string_view key) const {
  const Node* node = find(key);
  if (node == nullptr) return {};
  // Among names, `Null` is one of them.
  const bool holds_names = std::ranges::find(keys_, key, &Key::name)->holds == "[text]";
  return is_null(*node) && !holds_names ? std::span<const Node>{} : read_list(*node);
}

std::span<const Node> Fields::entries(std::string_view key) const {
  const Node* node = find(key);
  return node == nullptr ? std::span<const Node>{} : read_entries(*node, diagnostics_);
}

std::optional<std::string> read_text(const Node& node, Diagnostics& diagnostics) {
  if (node.is_scalar()) return node.text;
  diagnostics.error(node.place, "expected a single value, but found {}", describe_shape(node));
  return std::nullopt;
}

std::span<const Node> read_list(const Node& node) {
  if (node.is_list() || node.is_empty()) return node.items;
  return {&node, 1};
}

std::span<const Node> read_entries(const Node& node, Diagnostics& diagnostics) {
  if (node.is_map() || is_null(node)) return node.items;
  diagnostics.error(node.place, "expected \"name: value\" pairs, but found {}",
                    describe_shape(node));
  return {};
}

std::optional<std::size_t> read_choice(const Node& node, std::string_view what,
                                       std::span<const std::string> choices,
                                       Diagnostics& diagnostics) {
  const auto text = read_text(node, diagnostics);
  if (!text) return std::nullopt;
  const auto choice = std::ranges::find(choices, *text);
  if (choice != choices.end()) return choice - choices.begin();
  diagnostics.error(node.place, "no {} named \"{}\"{}", what, *text, suggest(*text, choices));
  return std::nullopt;
}

}  // namespace statecast
