// The files of the game that is being served, as an admin reads, checks and writes them.
#pragma once

#include <mutex>

#include "compiler/completions.h"
#include "content/file_stamp.h"
#include "host/editing/game_file.h"
#include "host/editing/path_changes.h"

namespace statecast::editing {

/// It does nothing until it is asked. Its calls compile and use the disk, and throw ApiError or
/// DiskError. One thread at a time may make them, besides the one that calls `load`.
///
/// Whoever can name a file in a game can read it, through the errors. So a draft may name only
/// files that the game on disk has named since the server started.
class GameFiles {
 public:
  struct Listing {
    struct Entry {
      std::string version;
      std::string read_only;
    };

    std::map<std::string, Entry> files;
    Analysis analysis;
  };

  struct Edit {
    std::string version;  ///< That the text was made from.
    std::string text;
  };

  struct Names {
    std::vector<Completion> values;
    std::vector<std::string> events;
  };

  /// The vocabulary must outlive it. Files can be written only if they are watched.
  GameFiles(std::shared_ptr<const Content> first, const Vocabulary& vocabulary, bool is_watched);

  const Vocabulary& vocabulary() const { return vocabulary_; }
  /// Empty unless files can be written.
  std::optional<std::filesystem::path> writable_folder() const;
  /// Why no file can be written, or empty.
  std::string read_only() const;

  /// Loads the game from disk, with the renames so far. It never sees half of a write.
  std::optional<Content> load(Diagnostics& diagnostics) const;

  /// It compiles only if a file has changed.
  const Listing& list();
  GameFile read(const std::string& path);
  Analysis check(Files drafts);
  /// Writes all of the files or, if one has changed since its version, none.
  void write(const std::map<std::string, Edit>& edits, std::span<const Rename> renames);
  /// From the last version that had no errors.
  Names names(const std::string& kind);

 private:
  /// Empty unless it is among the game's text files.
  std::optional<GameFile> find(const std::string& path) const;
  /// Throws unless the file may be written, and still has that version.
  std::filesystem::path require_unchanged(const std::string& path, const Edit& edit) const;

  std::shared_ptr<const Content> first_;
  const Vocabulary& vocabulary_;
  bool is_watched_;

  std::set<std::string> ever_named_;
  std::optional<std::vector<FileStamp>> stamps_;  ///< Of those, from before the listing was made.
  std::set<std::string> aliases_;                 ///< Those that share a file with another.
  Listing listing_;
  /// An error hides the files that lie beyond it, so the last good version's are listed too.
  Analysis last_good_;

  mutable std::mutex writing_;  ///< Held while files are replaced, and by `load`.
  std::vector<Renaming> renamings_;
};

}  // namespace statecast::editing
