// Verifies a manifest's prediction program, and builds the game that runs it. A program that passes
// cannot make the runtime read or write out of bounds, and each of its ticks takes bounded work.
#pragma once

#include <list>
#include <map>
#include <memory>

#include "definitions.h"
#include "model/game.h"

namespace statecast::client {

/// One of the player's lists or maps.
struct PredictedCollection {
  std::size_t word = 0;  ///< Among the definition's.
  bool is_used = false;  ///< The program reads it or changes it.
};

struct PredictedKind {
  Kind kind;
  const KindDefinition* definition = nullptr;
  std::vector<const Variable*> visible;          ///< One for each of the definition's variables.
  std::vector<bool> has_server_activity;         ///< By state.
  std::vector<PredictedCollection> collections;  ///< By `Variable::collection`.
};

/// Its parts refer to one another, so it cannot be moved.
struct PredictedGame {
  Game game;  ///< The settings, the level, the controls and the events. It has no kinds.
  std::list<PredictedKind> kinds;
  std::map<std::size_t, Table> tables;  ///< Those that it reads, by their numbers in the manifest.

  /// Null if the kind has no program.
  const PredictedKind* find(const KindDefinition& definition) const {
    const auto found = std::ranges::find(kinds, &definition, &PredictedKind::definition);
    return found == kinds.end() ? nullptr : &*found;
  }
};

/// The steps that one run of each of a kind's formulas and actions may take together, if every list
/// is full. A program that could take more is not run.
inline constexpr std::uint64_t program_work = 1 << 27;

/// Null if there is no program, or it is for another version of the simulation, or it could take
/// too long, or after a fault. `definitions` are the manifest's, and must outlive the result.
std::unique_ptr<const PredictedGame> read_program(const wire::Manifest& manifest,
                                                  const Definitions& definitions,
                                                  ManifestCopier& copier);

}  // namespace statecast::client
