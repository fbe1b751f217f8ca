// Files that belong to one live process, and that another may take once that process has gone.
#pragma once

#include <mutex>
#include "recording/disk.h"

namespace statecast::rooms {

/// Each process has a subfolder of a common folder, and holds a lock beside it. The kernel frees the
/// lock however the process ends. A file changes owners by being renamed, which only one process
/// can do. Any thread may use it, and a call that fails throws DiskError.
class OwnedFolder {
 public:
  struct ForeignFile {
    std::filesystem::path path;
    bool is_abandoned = false;  ///< Its owner has gone.
  };

  explicit OwnedFolder(const std::filesystem::path& common);
  /// Abandons the files that are left.
  ~OwnedFolder();

  std::filesystem::path path(const std::filesystem::path& name) const { return own_ / name; }
  /// Makes the folder and its lock again, if they have been deleted. Returns whether they had.
  bool repair();

  /// The other processes' files. It also clears away the empty folders of those that have gone.
  std::vector<ForeignFile> foreign_files() const;
  /// Moves a file here. False if another process was first.
  bool take(const std::filesystem::path& file);

 private:
  void create();

  std::filesystem::path own_;
  std::mutex mutex_;
  std::optional<File> lock_;
};

/// The files of all owners, live or gone.
std::vector<std::filesystem::path> owned_files(const std::filesystem::path& common);

}  // namespace statecast::rooms
