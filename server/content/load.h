// Loads and compiles a game, from a path on disk or from stored sources.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "content/file_cache.h"

namespace statecast {

struct Content {
  std::shared_ptr<const Game> game;
  Sources sources;
  /// The kind to focus on, if the path named a single behaviour or animator file.
  std::optional<KindId> subject;
  /// The art that clients may fetch, by URL. It is not among the sources, so a replay has none.
  Files published;
  std::vector<std::filesystem::path> paths;  ///< The files that were read from disk.
  /// What the paths in `sources` start from. Empty unless the game was read from disk.
  std::optional<std::filesystem::path> folder;
};

/// `path` is a game's folder or a single file. A behaviour or animator file is loaded with the
/// game.yaml beside or above it, if that game names the file or if the file needs that game's
/// inputs, tuning or kinds. Otherwise the file gets a game of its own. Returns nothing after an
/// error.
std::optional<Content> load_game(const std::filesystem::path& path,
                                 std::span<const Override> overrides, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics);

/// Reads nothing from disk.
std::optional<Content> load_game(const Sources& sources, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics);

/// Loads the game whose own file is `main`, through a cache that the caller can prepare and then
/// examine. It fills in `index`, if that is given.
std::optional<Content> load_game(FileCache& cache, const std::string& main,
                                 std::span<const Override> overrides, const Vocabulary& vocabulary,
                                 Diagnostics& diagnostics, SourceIndex* index = nullptr);

}  // namespace statecast
