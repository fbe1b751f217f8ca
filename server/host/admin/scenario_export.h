// Makes a scenario that starts from a moment of a recording.
#pragma once

#include <filesystem>

#include "content/load.h"
#include "world/world.h"

namespace statecast::admin {

/// It holds no pointer into the world.
struct Moment {
  /// `subject` may be null.
  Moment(const World& world, const Entity* subject);

  Tick tick;
  Ticks tick_rate;
  EntityId entity;
  std::string kind;
  std::string state;  ///< The path of one of the entity's active leaves.
};

/// A scenario that expects the entity to be in the state that it was in.
std::string scenario_text(const Moment& moment, const std::string& recording);

/// Writes the scenario in the game's `tests` folder, with the part of the recording round the
/// moment, and replaces no file. Returns the scenario's path from the game's folder. Throws
/// RecordingError.
std::filesystem::path save_scenario(const Moment& moment, const std::filesystem::path& recording,
                                    const std::filesystem::path& game_folder,
                                    const Vocabulary& vocabulary, Content known);

}  // namespace statecast::admin
