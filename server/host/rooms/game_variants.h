// Compiles one version of a game for each choice of room parameters. Rooms with the same parameters
// share the result.
#pragma once

#include "content/load.h"
#include "model/payload.h"
#include "system/weak_cache.h"

namespace statecast::rooms {

/// Any thread may use it.
class GameVariants {
 public:
  /// The vocabulary must outlive it.
  GameVariants(std::shared_ptr<const Content> base, const Vocabulary& vocabulary)
      : base_(std::move(base)), vocabulary_(vocabulary) {}

  const std::shared_ptr<const Content>& base() const { return base_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }

  /// Adds the defaults, and rounds values as the game does. Throws ArgumentError.
  NamedArguments complete(const NamedArguments& chosen) const;
  /// May compile. Ignores parameters that the game no longer declares. Throws ArgumentError.
  std::shared_ptr<const Content> with(NamedArguments chosen) const;

 private:
  std::shared_ptr<const Content> compile(const NamedArguments& values) const;

  std::shared_ptr<const Content> base_;
  const Vocabulary& vocabulary_;
  mutable WeakCache<NamedArguments, Content> in_use_;
};

/// The values that a game was compiled with.
inline NamedArguments parameters_of(const Game& game) {
  return to_arguments(game.parameters, to_words(game.parameters, {}));
}

}  // namespace statecast::rooms
