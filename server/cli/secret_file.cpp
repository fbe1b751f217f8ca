#include "cli/secret_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

namespace statecast::cli {
namespace {

void remove_if_abandoned(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return;
  struct stat status{};
  // An empty file may be so new that its owner has not locked it yet.
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
      status.st_size > 0 && flock(file, LOCK_SH | LOCK_NB) == 0)
    unlink(path.c_str());
  close(file);
}

}  // namespace

SecretFile::SecretFile(std::string_view prefix, std::string_view text) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::absolute(fs::temp_directory_path());
  std::string name = folder / (std::string{prefix} + "XXXXXX");
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}; entry != end(entry); entry.increment(error)) {
    const fs::path& other = entry->path();
    if (other.native().size() == name.size() && other.filename().native().starts_with(prefix))
      remove_if_abandoned(other);
  }

  descriptor_ = mkostemp(name.data(), O_CLOEXEC);  // With mode 0600.
  if (descriptor_ < 0) throw std::system_error{errno, std::generic_category(), folder.string()};
  path_ = name;
  errno = ENOSPC;  // A short write does not set errno.
  if (flock(descriptor_, LOCK_EX) == 0 &&
      write(descriptor_, text.data(), text.size()) == std::ssize(text))
    return;
  const int cause = errno;
  remove();
  throw std::system_error{cause, std::generic_category(), name};
}

void SecretFile::remove() const {
  unlink(path_.c_str());
  close(descriptor_);
}

}  // namespace statecast::cli
