// What the subcommands that read recordings have in common.
#pragma once

#include "cli/command.h"
#include "recording/outline.h"

namespace statecast::cli {

/// Runs `work`, and turns a RecordingError into a Failure that names the file.
template <typename Work>
auto naming_file(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const RecordingError& error) {
    throw Failure{printable(file + ": " + error.what())};
  }
}

/// A bare number is a tick, and the rest are times as a game's files write them: "12s", "1.5min".
Tick parse_moment(const std::string& option, const std::string& text, const Game& game);

/// Today's files, with the recording's overrides and then the given ones.
Content load_for_recording(const std::string& game, const Sources& recorded,
                           std::span<const Override> overrides, const Vocabulary& vocabulary);

}  // namespace statecast::cli
