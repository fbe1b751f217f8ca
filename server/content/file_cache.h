// The files of one game as they are asked for: each is read and parsed once, and kept.
#pragma once

#include <filesystem>
#include <optional>

#include "content/sources.h"

namespace statecast {

class FileCache {
 public:
  /// Reads from disk.
  FileCache(std::filesystem::path folder, Diagnostics& diagnostics)
      : folder_(std::move(folder)), diagnostics_(diagnostics) {}
  /// Has these files and no others.
  FileCache(Files files, Diagnostics& diagnostics)
      : files_(std::move(files)), diagnostics_(diagnostics) {}

  /// The document at `path` from the game's folder. Null once the reason has been reported: at
  /// `asked_at`, if the file cannot be read.
  const Node* document(const std::string& path, const Place& referenced_at);
  /// The document that a file names, by a path from that file's own folder.
  const Node* document(const Node& reference) {
    return document(path_of(reference), reference.place);
  }
  std::string path_of(const Node& reference) const;
  /// What messages call a file.
  std::string display_path(const std::string& path) const;
  /// The same, for a file that is about to be read from disk.
  std::string track_read(const std::string& path) {
    return paths_read_.emplace_back(display_path(path));
  }
  const std::vector<std::filesystem::path>& paths_read() const { return paths_read_; }

  /// Reads the game's models from disk, and keeps none. Empty if there was an error.
  std::optional<Files> read_models(const Game& game);

  bool is_on_disk() const { return folder_.has_value(); }
  /// Something made from the game's files, which is kept among them under `name`.
  template <typename Make>
  const std::string& get_or_create(const std::string& name, const Make& make) {
    if (!files_.contains(name)) files_.emplace(name, make());
    return files_.at(name);
  }

  /// Those that have been read or made.
  const Files& files() const { return files_; }

 private:
  const std::string* bytes(const std::string& path, const Place& referenced_at);
  std::optional<Node> import_asset(const std::string& path);
  std::optional<Node> parse(const std::string& path, const std::string& text);

  std::optional<std::filesystem::path> folder_;
  Files files_;
  std::vector<std::filesystem::path> paths_read_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::optional<Node>> documents_;
  std::map<std::string, std::string, std::less<>> paths_by_display_path_;
};

}  // namespace statecast
