// One of a game's text files: reading it without leaving the game's folder, and whether it may be
// written.
#pragma once

#include "content/load.h"

namespace statecast::editing {

struct GameFile {
  std::filesystem::path location;  ///< With no symbolic links. Empty if it is not on disk.
  std::string text;                ///< UTF-8, with any byte order mark.
  std::string version;             ///< A hash of its bytes.
  std::string read_only;           ///< Why it cannot be written, or empty.
};

/// Empty if the file cannot be read, is a binary model, or is outside the game's folder: by being
/// absolute, by "..", or by a symbolic link.
std::optional<GameFile> read_game_file(const Content& game, const std::string& path);

}  // namespace statecast::editing
