// The compiler's entry point: turns a game's documents into a compiled Game.
#pragma once

#include "compiler/source_index.h"
#include "compiler/sprite_sheet.h"
#include "compiler/tile_map.h"
#include "document/diagnostics.h"
#include "model/game.h"
#include "statecast/vocabulary.h"

namespace statecast {

/// Gives the document that `reference` names, or reports why not and gives null. Each document
/// must keep one address for the whole compilation.
using Documents = std::function<const Node*(const Node& reference)>;

/// The server's services for building a level. Each reports its own errors. A game with no solids
/// calls none. `level` is the level's name, in a game that has several.
struct LevelBaker {
  /// The triangles of the model that `reference` names.
  std::function<std::vector<Triangle>(const Node& reference, std::string_view level)> read_mesh;
  /// Empty after an error.
  std::function<std::optional<TileMap>(const TileMapRequest&, std::string_view level)>
      read_tile_map;
  /// Gives an equal terrain that other games may share.
  std::function<std::shared_ptr<const Terrain>(Terrain)> share;
  /// Null after an error.
  std::function<std::shared_ptr<const Navmesh>(const std::shared_ptr<const Terrain>&,
                                               const BodyShape&, const Place&,
                                               std::string_view level)>
      bake;
};

/// Reports every error that it can find, and gives null if there was one. It fills in `index`, if
/// that is given.
std::unique_ptr<Game> compile_game(const Node& document, const Documents& documents,
                                   std::span<const Override> overrides,
                                   const Vocabulary& vocabulary, Diagnostics& diagnostics,
                                   const LevelBaker& baker, const SpriteSheets& sheets,
                                   SourceIndex* index = nullptr);

}  // namespace statecast
