// From a path, or from stored files, to a compiled game.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "content/sources.h"

namespace statecast {

struct Content {
  std::shared_ptr<const Game> game;
  Sources sources;
  /// The kind that the path stood for, if it was that of a single behaviour or animator.
  std::optional<KindId> subject;
  /// The kinds' models, by URL. They are no part of the sources, so a replay has none.
  Files models;
  std::vector<std::filesystem::path> paths;  ///< The files on disk that it came from.
};

/// `path` is a game's folder or any one file. A machine is loaded with the game.yaml beside or
/// above it if that names it, or if it needs that game's inputs, tuning or kinds; otherwise it gets
/// a game of its own. Empty if there was an error.
std::optional<Content> load_game(const std::filesystem::path& path,
                                 std::span<const Override> overrides, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics);

/// Reads nothing from disk.
std::optional<Content> load_game(const Sources& sources, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics);

}  // namespace statecast
