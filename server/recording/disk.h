// Files that must survive a crash: writing, syncing and locking them. Only their owner can read
// them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "recording/blocks.h"

namespace statecast {

/// A fault of the disk or the system, not of the file's contents, so a retry may succeed.
class DiskError : public RecordingError {
 public:
  using RecordingError::RecordingError;
};

/// An open file. A call that fails throws DiskError.
class File {
 public:
  /// `flags` are those of open(2). With O_CREAT it makes the folders that it needs.
  File(const std::filesystem::path& path, int flags);
  /// Empty if the file is not there or, with O_EXCL, if it is.
  static std::optional<File> try_open(const std::filesystem::path& path, int flags);
  File(File&& other) noexcept
      : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept;
  ~File();

  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const;
  bool is_deleted() const;

  /// Fewer bytes only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;
  std::string read_all() const { return read(0, size()); }
  /// Unbuffered, so that a crash of the program loses nothing.
  void write(std::uint64_t offset, std::string_view bytes) const;
  void truncate(std::uint64_t size) const;
  /// Starts to write the page cache to the disk, and does not wait.
  void start_sync() const;
  /// Waits until a power cut would lose nothing.
  void sync() const;

  /// Takes the exclusive lock, which lasts until the file is closed or the process dies.
  void lock() const;
  /// Whether some other File, in any process, has that lock.
  bool is_locked() const;

 private:
  File() = default;
  [[noreturn]] void fail(std::string_view verb) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

/// Opens or creates a file, and locks it. Whoever deletes or replaces the file must hold the lock.
File open_locked(const std::filesystem::path& path);

/// Creates the folder and any missing parents, accessible only to their owner.
std::error_code create_private_folders(const std::filesystem::path& folder);
/// Makes the creation, renaming or removal of `file` survive a power cut.
void sync_folder_of(const std::filesystem::path& file);
/// After any crash, the file has either its old bytes or these. A ".tmp" file may be left beside
/// it.
void replace_file(const std::filesystem::path& path, std::string_view bytes);
/// Empty if the folder is not there.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder);

}  // namespace statecast
