// The compiler's entry point: turns a game's documents into a compiled Game.
#pragma once

#include "document/diagnostics.h"
#include "model/game.h"
#include "statecast/vocabulary.h"

namespace statecast {

/// Gives the document that `reference` names, or reports why not and gives null. Each document
/// must keep one address for the whole compilation.
using Documents = std::function<const Node*(const Node& reference)>;

/// A terrain and its navmesh, which other games may share.
struct BakedLevel {
  std::shared_ptr<const Terrain> terrain;
  std::shared_ptr<const Navmesh> navmesh;  ///< Null after an error.
};

/// The server's services for building a level. Each reports its own errors. A game with no solids
/// calls neither.
struct LevelBaker {
  /// The triangles of the model that `reference` names.
  std::function<std::vector<Triangle>(const Node& reference)> read_mesh;
  std::function<BakedLevel(Terrain, const Place& level)> bake;
};

/// Reports every error that it can find, and gives null if there was one.
std::unique_ptr<const Game> compile_game(const Node& document, const Documents& documents,
                                         std::span<const Override> overrides,
                                         const Vocabulary& vocabulary, Diagnostics& diagnostics,
                                         const LevelBaker& baker = {});

}  // namespace statecast
