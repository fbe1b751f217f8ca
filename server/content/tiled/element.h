// Reads the values of one part of a Tiled file, such as a layer or an object.
#pragma once

#include <optional>
#include <span>

#include "content/error.h"

namespace statecast::tiled {

/// Each function throws ContentError for a value of the wrong sort.
class Element {
 public:
  /// What `node` lacks is looked for in `defaults`, as an object's template gives them.
  explicit Element(const Node& node, const Node* defaults = nullptr)
      : node_(node), defaults_(defaults) {}

  const Place& place() const { return node_.place; }
  const Node* find(std::string_view key) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }

  // These are empty if the key is absent.
  std::string text(std::string_view key) const;
  std::span<const Node> items(std::string_view key) const;

  bool flag(std::string_view key, bool otherwise = false) const;
  /// Within `limits::map_pixels` of zero.
  double number(std::string_view key, double otherwise = 0) const;
  /// Without `otherwise`, the key is required.
  std::int64_t integer(std::string_view key, std::int64_t low, std::int64_t high,
                       std::optional<std::int64_t> otherwise = {}) const;

 private:
  const Node& node_;
  const Node* defaults_;
};

/// Whether a property or an attribute says yes.
bool is_true(std::string_view text);

}  // namespace statecast::tiled
