// Creates, writes and finds the recording files of a session. No existing file is overwritten.
#pragma once

#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "recording/disk.h"
#include "recording/recorder.h"

namespace statecast {

/// Throws RecordingError if it cannot be read.
std::ifstream open_recording(const std::filesystem::path& path);

/// A game's or a room's name, as the names of its recordings have it.
std::string recording_name(std::string_view game);
/// "keep" for "keep-20261225-120000.screc". Empty unless RecordingFiles could have named the file.
std::optional<std::string> name_of_dated_recording(const std::filesystem::path& file);

/// The files of one session: "a.screc", then "a.2.screc", "a.3.screc" and so on. Only their owner
/// can read them, since they hold chat, user ids and the seed. A call that fails throws
/// RecordingError, and can be retried. The file that is being written is locked.
class RecordingFiles {
 public:
  /// Makes the folders that it needs. The file must not exist.
  explicit RecordingFiles(std::filesystem::path first);
  /// Creates the first file in `folder`, and names it after the game and the time.
  RecordingFiles(const std::filesystem::path& folder, std::string_view game);

  const std::filesystem::path& first_path() const { return first_; }
  // Of the file that is being written.
  const std::filesystem::path& path() const { return file_->path(); }
  std::uint64_t size() const { return size_; }
  const std::shared_ptr<const File>& file() const { return file_; }
  bool was_ever_synced() const { return synced_size_ > 0; }
  /// From now on, keeps at most `count` finished files of this session, and deletes the oldest.
  void keep_only(std::size_t count) { kept_ = count; }

  /// For a shared folder that other machines read. Each write is flushed from the page cache at
  /// once, so that losing this machine loses no more than a crash of the program does.
  void write_through() { writes_through_ = true; }

  /// Writes without buffering, so that a crash of the program loses nothing.
  void write(std::span<const std::uint8_t> bytes);
  /// Waits until a power cut would lose nothing that has been written to this file.
  void sync();
  void next_file();

 private:
  /// Returns false if the name is taken.
  bool create(const std::filesystem::path& path);

  std::filesystem::path first_;
  std::deque<std::filesystem::path> made_;
  std::size_t number_ = 1;
  std::optional<std::size_t> kept_;
  bool writes_through_ = false;
  std::shared_ptr<const File> file_;
  std::uint64_t size_ = 0;
  std::uint64_t synced_size_ = 0;
};

/// Finds the files of sessions among many files, so that a folder need be listed only once.
class SessionIndex {
 public:
  void add(const std::filesystem::path& file);
  /// Adds a folder's files, unless it has already. Throws DiskError.
  void add_folder(const std::filesystem::path& folder);
  /// The files of the session that began with `first`, newest first.
  std::vector<std::filesystem::path> files_of(const std::filesystem::path& first) const;

 private:
  std::map<std::filesystem::path, std::set<std::string>> names_;  ///< By folder.
};

/// A sink that writes directly to `files`, which must outlive it.
inline RecordingSink sink_of(RecordingFiles& files, std::uint64_t file_bytes = UINT64_MAX) {
  return {[&files](const StoredBytes& bytes) { files.write(bytes); },
          [&files] { files.next_file(); }, file_bytes};
}

}  // namespace statecast
