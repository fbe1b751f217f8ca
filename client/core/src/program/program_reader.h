// Verifies a manifest's prediction program, and builds the game that runs it. A program that passes
// cannot make the runtime read or write out of bounds, and each of its ticks takes bounded work.
#pragma once

#include <deque>
#include <memory>

#include "definitions.h"
#include "model/game.h"

namespace statecast::client {

struct PredictedKind {
  Kind kind;
  const KindDefinition* definition = nullptr;
  std::vector<const Variable*> visible;   ///< One for each of the definition's variables.
  std::vector<bool> has_server_activity;  ///< By state.
};

/// Its parts refer to one another, so it cannot be moved.
struct PredictedGame {
  Game game;  ///< The settings, the level, the controls and the events. It has no kinds.
  std::deque<PredictedKind> kinds;

  /// Null if the kind has no program.
  const PredictedKind* find(const KindDefinition& definition) const {
    const auto found = std::ranges::find(kinds, &definition, &PredictedKind::definition);
    return found == kinds.end() ? nullptr : &*found;
  }
};

/// Null if there is no program, or it is for another version of the simulation, or after a fault.
/// `definitions` are the manifest's, and must outlive the result.
std::unique_ptr<const PredictedGame> read_program(const wire::Manifest& manifest,
                                                  const Definitions& definitions,
                                                  ManifestCopier& copier);

}  // namespace statecast::client
