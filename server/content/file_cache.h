// Reads and parses each of a game's files once, on demand, and caches the result.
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
  /// Serves only these files, and never reads the disk.
  FileCache(Files files, Diagnostics& diagnostics)
      : files_(std::move(files)), diagnostics_(diagnostics) {}

  /// The document at `path`, which is relative to the game's folder. Returns null after reporting
  /// an error. A file that cannot be read is reported at `referenced_at`.
  const Node* document(const std::string& path, const Place& referenced_at);
  /// The document that `reference` names, by a path relative to the file that holds `reference`.
  const Node* document(const Node& reference) {
    return document(path_of(reference), reference.place);
  }
  std::string path_of(const Node& reference) const;
  /// The path as messages show it.
  std::string display_path(const std::string& path) const;
  /// As `display_path`, for a file that the caller will read itself. Adds the file to `paths_read`.
  std::string track_read(const std::string& path) {
    paths_by_display_path_[display_path(path)] = path;
    return paths_read_.emplace_back(display_path(path));
  }
  const std::vector<std::filesystem::path>& paths_read() const { return paths_read_; }

  /// Reads the game's models from disk, and publishes them. Returns false after an error.
  bool read_models(const Game& game);
  /// Has the server serve `bytes` to anyone. Returns their URL, which changes whenever they do. All
  /// such files are in one folder.
  std::string publish(std::string bytes, std::string_view extension);
  /// Publishes the image at `path`, and returns its URL relative to that folder. If that cannot be
  /// done, it warns at `referenced_at` and returns nothing.
  std::optional<std::string> publish_image(const std::string& path, const Place& referenced_at);
  /// What clients may fetch, by URL. Call it once, when the game is loaded.
  Files take_published() { return std::move(published_); }

  bool is_on_disk() const { return folder_.has_value(); }
  /// A file that is generated from the game's files, such as its navmesh. It is cached under
  /// `name`.
  template <typename Make>
  const std::string& get_or_create(const std::string& name, const Make& make) {
    if (!files_.contains(name)) files_.emplace(name, make());
    return files_.at(name);
  }

  /// The files that have been read or generated.
  const Files& files() const { return files_; }

 private:
  const std::string* bytes(const std::string& path, const Place& referenced_at);
  std::optional<Node> import_asset(const std::string& path);
  std::optional<Node> parse(const std::string& path, const std::string& text);

  std::optional<std::filesystem::path> folder_;
  Files files_;
  Files published_;
  std::vector<std::filesystem::path> paths_read_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::optional<Node>> documents_;
  std::map<std::string, std::string, std::less<>> paths_by_display_path_;
};

}  // namespace statecast
