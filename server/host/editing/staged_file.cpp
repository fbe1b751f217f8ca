#include "host/editing/staged_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <tuple>

#include "system/entropy.h"

namespace statecast::editing {
namespace {

[[noreturn]] void fail_to_replace(const std::filesystem::path& file) {
  const std::string cause = std::generic_category().message(errno);
  throw DiskError{fmt::format("cannot write \"{}\": {}", file.string(), cause)};
}

}  // namespace

StagedFile::StagedFile(std::filesystem::path target, std::string_view bytes)
    : target_(std::move(target)),
      temporary_(target_.parent_path() / fmt::format(".statecast-{}.tmp", access::random_key())) {
  struct stat old{};
  if (stat(target_.c_str(), &old) != 0) fail_to_replace(target_);
  const File file{temporary_.path, O_WRONLY | O_CREAT | O_EXCL};
  file.write(0, bytes);
  // Only root may give a file away, but any user may give it to a group of their own.
  if (chown(file.path().c_str(), old.st_uid, old.st_gid) != 0)
    std::ignore = chown(file.path().c_str(), geteuid(), old.st_gid);
  if (chmod(file.path().c_str(), old.st_mode & ACCESSPERMS) != 0) fail_to_replace(target_);
  file.sync();
}

void StagedFile::commit() const {
  if (std::rename(temporary_.path.c_str(), target_.c_str()) != 0) fail_to_replace(target_);
}

StagedFile::Temporary::~Temporary() { unlink(path.c_str()); }

}  // namespace statecast::editing
