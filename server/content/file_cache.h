// Reads and parses each of a game's files once, on demand, and caches the result.
#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "content/sources.h"

namespace statecast {

/// Reads at most one byte more than `limits::file_bytes`, so that the caller can tell that a file
/// is too large.
std::string read_up_to_limit(const std::filesystem::path& path, std::error_code& error);

/// Decides by the file's extension.
bool is_yaml(const std::filesystem::path& file);

class FileCache {
 public:
  /// Reads from disk, except for `given`.
  FileCache(std::filesystem::path folder, Diagnostics& diagnostics, Files given = {})
      : folder_(std::move(folder)), files_(std::move(given)), diagnostics_(diagnostics) {}
  /// Serves only these files, and never reads the disk.
  FileCache(Files files, Diagnostics& diagnostics)
      : files_(std::move(files)), diagnostics_(diagnostics) {}

  /// For text that has come over the network: any path but these becomes an error that says nothing
  /// of the file. The set must outlive the cache.
  void confine_to(const std::set<std::string>& paths) { permitted_ = &paths; }
  /// The first such error.
  const std::optional<Diagnostic>& refusal() const { return refusal_; }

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
  /// The same place, with its file named from the game's folder.
  Place within_game(const Place& place) const;
  /// As `display_path`, for a file that the caller will read itself. Adds the file to `paths_read`.
  /// Throws ContentError if the cache is confined to other files.
  std::string track_read(const std::string& path, const Place& referenced_at);
  const std::vector<std::filesystem::path>& paths_read() const { return paths_read_; }
  /// Every file that was asked for, even if it could not be read.
  std::set<std::string> paths_named() const;
  /// The files that were read as documents, even if they could not be parsed.
  std::set<std::string> document_paths() const;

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

  const std::optional<std::filesystem::path>& folder() const { return folder_; }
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
  /// Throws ContentError if the cache is confined to other files.
  void note_named(const std::string& path, const Place& referenced_at);
  [[noreturn]] void refuse(const Place& referenced_at, std::string message);
  const std::string* bytes(const std::string& path, const Place& referenced_at);
  std::optional<Node> import_asset(const std::string& path);
  std::optional<Node> parse(const std::string& path, const std::string& text);

  std::optional<std::filesystem::path> folder_;
  Files files_;
  Files published_;
  std::vector<std::filesystem::path> paths_read_;
  const std::set<std::string>* permitted_ = nullptr;
  std::optional<Diagnostic> refusal_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::optional<Node>> documents_;
  std::map<std::string, std::string, std::less<>> paths_by_display_path_;
};

}  // namespace statecast
