// Measures which of a game's states and transitions have been reached. Items are identified by
// their source position, so kinds that share a file share its coverage.
#pragma once

#include <map>

#include "world/world.h"

namespace statecast::scenario {

class Coverage {
 public:
  struct Item {
    bool is_transition = false;
    Place place;
    std::string text;  ///< "Chase", "Chase -> Attack, when near"
    bool is_reached = false;
  };

  explicit Coverage(const Game& game);

  /// Call it on each tick. The world must trace every entity (`WorldOptions::is_explained`).
  void observe(const World& world);
  /// Sorted by file and line.
  std::vector<Item> items() const;

 private:
  /// An include or an import may put several items at one position, so the key also has the item's
  /// name or label.
  using Key = std::tuple<std::string, int, int, bool, std::string>;

  static Key key_of(const Place& place, bool is_transition, const std::string& name) {
    return {std::string{place.file_name()}, place.line, place.column, is_transition, name};
  }
  void add_animator(const Kind& kind);
  void add(const Place& place, bool is_transition, const std::string& name, std::string text);
  void mark_reached(const Place& place, bool is_transition, const std::string& name);

  std::map<Key, Item> items_;
};

}  // namespace statecast::scenario
