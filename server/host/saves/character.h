// A user's save, read for one kind of player.
#pragma once

#include "host/saves/loaded_variable.h"
#include "model/game.h"

namespace statecast::saves {

/// The flat value of each of a behaviour's `saved` variables.
using SavedValues = std::vector<std::vector<Word>>;

SavedValues initial_values(const Behaviour& behaviour);

/// It never changes, so a room and the store's thread can share it.
class Character {
 public:
  /// `save` is from `parse_save`, and the kind is one of the game's.
  Character(std::shared_ptr<const Game> game, const Kind& kind, Json save);

  const Kind& kind() const { return kind_; }
  /// Of the kind's saved variable with that index. Null if the save does not have it.
  const std::vector<Word>* loaded(std::size_t index) const {
    return variables_[index] ? &variables_[index]->words() : nullptr;
  }
  /// Whether each variable that it loaded had one stored value, which fitted.
  bool is_whole() const { return is_whole_; }

  /// The save, with these values in place of those that were loaded.
  Json save_with(const SavedValues& values) const;

 private:
  std::shared_ptr<const Game> game_;
  const Kind& kind_;
  Json save_;
  std::vector<std::optional<LoadedVariable>> variables_;
  bool is_whole_ = true;
};

}  // namespace statecast::saves
