// Reads the parts of a document, and reports those that have the wrong shape or an unknown key.
#pragma once

#include <optional>
#include <span>

#include "document/diagnostics.h"
#include "statecast/keys.h"

namespace statecast {

/// A map whose keys have been checked. An empty node counts as an empty map.
class Fields {
 public:
  /// `what` names the map in messages: "a transition".
  Fields(const Node& node, std::string_view what, std::span<const Key> keys,
         Diagnostics& diagnostics);

  /// The value under a key of the table, or null if it is absent.
  const Node* find(std::string_view key) const;

  bool flag(std::string_view key, bool otherwise = false) const;
  /// Empty if absent.
  std::string text(std::string_view key) const;
  /// The items of the list under `key`; a lone value counts as a list of one.
  std::span<const Node> list(std::string_view key) const;
  /// The items of the map under `key`.
  std::span<const Node> entries(std::string_view key) const;

 private:
  const Node& node_;
  std::span<const Key> keys_;
  Diagnostics& diagnostics_;
};

std::optional<std::string> read_text(const Node& node, Diagnostics& diagnostics);
std::span<const Node> read_list(const Node& node);
std::span<const Node> read_entries(const Node& node, Diagnostics& diagnostics);

/// The index in `choices` of the node's text. `what` names them in messages: "type".
std::optional<std::size_t> read_choice(const Node& node, std::string_view what,
                                       std::span<const std::string> choices,
                                       Diagnostics& diagnostics);

}  // namespace statecast
