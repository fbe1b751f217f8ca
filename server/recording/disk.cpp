#include "recording/disk.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace statecast {

namespace fs = std::filesystem;

File::File(const fs::path& path, int flags) : path_(path) {
  if ((flags & O_CREAT) != 0) {
    if (const std::error_code error = create_private_folders(path.parent_path()))
      throw DiskError{fmt::format("cannot write \"{}\": {}", path.string(), error.message())};
  }
  descriptor_ = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor_ < 0) fail((flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
}

std::optional<File> File::try_open(const fs::path& path, int flags) {
  const bool is_new = (flags & O_EXCL) != 0;
  File file;
  file.path_ = path;
  file.descriptor_ = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file.descriptor_ >= 0) return file;
  if (errno == (is_new ? EEXIST : ENOENT)) return std::nullopt;
  return File{path, flags};  // It makes the folders, or reports the error.
}

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

bool File::is_deleted() const {
  struct stat status{};
  // Over NFS, a file that another machine has deleted is stale.
  return fstat(descriptor_, &status) == 0 ? status.st_nlink == 0 : errno == ESTALE;
}

std::string File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < count;) {
    const ssize_t more =
        pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(offset + done));
    if (more == 0) return bytes.substr(0, done);
    if (more < 0 && errno != EINTR) fail("read");
    done += std::max<ssize_t>(more, 0);
  }
  return bytes;
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t more =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (more < 0 && errno != EINTR) fail("write");
    done += std::max<ssize_t>(more, 0);
  }
}

void File::truncate(std::uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void File::start_sync() const { sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void File::sync() const {
  // Some file systems cannot sync a folder, and have no need to.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::lock() const {
  while (flock(descriptor_, LOCK_EX) != 0) {
    if (errno != EINTR) fail("lock");
  }
}

bool File::is_locked() const {
  // A shared lock, so that two processes that both ask do not take each other for the holder.
  if (flock(descriptor_, LOCK_SH | LOCK_NB) == 0) return flock(descriptor_, LOCK_UN) != 0;
  if (errno != EWOULDBLOCK) fail("lock");
  return true;
}

void File::fail(std::string_view verb) const {
  const std::string cause = std::generic_category().message(errno);
  throw DiskError{fmt::format("cannot {} \"{}\": {}", verb, path_.string(), cause)};
}

File open_locked(const fs::path& path) {
  for (;;) {
    File file{path, O_RDWR | O_CREAT};
    file.lock();
    if (!file.is_deleted()) return file;
  }
}

std::error_code create_private_folders(const fs::path& folder) {
  fs::path made;
  for (const fs::path& part : folder) {
    made /= part;
    if (std::error_code ignored; fs::is_directory(made, ignored)) continue;
    // Another room may have just created it. If it is a file, creating anything inside fails later.
    if (mkdir(made.c_str(), S_IRWXU) != 0 && errno != EEXIST)
      return {errno, std::generic_category()};
  }
  return {};
}

void sync_folder_of(const fs::path& file) {
  File{file.has_parent_path() ? file.parent_path() : ".", O_RDONLY | O_DIRECTORY}.sync();
}

void replace_file(const fs::path& path, std::string_view bytes) {
  const File next{fs::path{path} += ".tmp", O_WRONLY | O_CREAT | O_TRUNC};
  next.write(0, bytes);
  next.sync();
  std::error_code error;
  fs::rename(next.path(), path, error);
  if (error)
    throw DiskError{fmt::format("cannot write \"{}\": {}", path.string(), error.message())};
  sync_folder_of(path);
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry{folder.empty() ? "." : folder, error}; entry != end(entry);
       entry.increment(error))
    paths.push_back(folder / entry->path().filename());
  if (error && error != std::errc::no_such_file_or_directory)
    throw DiskError{fmt::format("cannot list \"{}\": {}", folder.string(), error.message())};
  return paths;
}

}  // namespace statecast
