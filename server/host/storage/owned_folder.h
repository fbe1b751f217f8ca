// Files that belong to one live process, and that another may take once that process has gone.
#pragma once

#include <mutex>

#include "recording/disk.h"

namespace statecast::rooms {

/// Each file's name starts with its owner's, and each owner holds a lock on "OWNER.lock", which the
/// kernel frees however the process ends. A file changes owners by being renamed, which only one
/// process can do. None of that needs space on a full disk. Any thread may use it, and a call that
/// fails throws DiskError.
class OwnedFolder {
 public:
  struct ForeignFile {
    std::filesystem::path path;
    std::string name;           ///< Without its owner.
    bool is_abandoned = false;  ///< Its owner has gone.
  };

  explicit OwnedFolder(std::filesystem::path folder);
  /// Abandons the files that are left.
  ~OwnedFolder();

  std::filesystem::path path(const std::string& name) const {
    return folder_ / (owner_ + "." + name);
  }
  /// Makes the folder and its lock again, if they have been deleted. Returns whether they had.
  bool repair();

  /// The other processes' files. It also clears away old locks.
  std::vector<ForeignFile> foreign_files() const;
  /// Makes a file this process's. False if another process was first.
  bool take(const ForeignFile& file);

 private:
  std::filesystem::path folder_;
  std::string owner_;
  std::mutex mutex_;
  File lock_;
};

/// The files of all owners, live or gone.
std::vector<std::filesystem::path> owned_files(const std::filesystem::path& folder);

}  // namespace statecast::rooms
