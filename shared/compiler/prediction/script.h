// The script for client-side prediction: as much of a game as a client needs to run its own player.
// It has the players' files, the level, and the names that those files use from other kinds.
#pragma once

#include "compiler/compile.h"

namespace statecast {

struct Script {
  struct Document {
    std::size_t parent = 0;  ///< The document in which `reference` stands.
    std::string reference;
    Node root;  ///< A scalar is the number of an earlier document that is the same file.
  };

  std::vector<Document> documents;  ///< The first is the game.
  std::vector<Triangle> mesh;
  std::vector<std::string> skipped_actions;
  Hash fingerprint = 0;
};

/// `game` is what `document` compiled to. Reports why, and gives null, if it cannot be predicted.
std::shared_ptr<const Script> write_script(const Node& document, const Game& game,
                                           const Documents& documents, const LevelBaker& baker,
                                           Diagnostics& diagnostics);

/// Null if it does not compile.
std::unique_ptr<const Game> compile_script(Script script, Diagnostics& diagnostics);

/// Two games with equal fingerprints run these kinds alike, with the same record layout.
Hash fingerprint_of(const Game& game, std::span<const KindId> playable);

/// The built-in parts, and actions of these names that do nothing.
Vocabulary vocabulary_skipping(std::span<const std::string> actions);
/// Gives a level this mesh and, in place of a navmesh, straight lines, which leave the walls to the
/// motor.
LevelBaker baker_without_paths(const std::vector<Triangle>& mesh);

}  // namespace statecast
