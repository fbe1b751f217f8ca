#include "host/storage/owned_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <map>

#include "system/entropy.h"

namespace statecast::rooms {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t owner_digits = 16;
/// A new lock file is free for an instant, before its process has locked it.
constexpr std::chrono::minutes stale_lock_age{1};

bool has_owner(const fs::path& file) { return file.filename().string().find('.') == owner_digits; }

bool is_content(const fs::path& file) {
  return has_owner(file) && file.extension() != ".lock" && file.extension() != ".tmp";
}

}  // namespace

OwnedFolder::OwnedFolder(fs::path folder)
    : folder_(std::move(folder)),
      owner_(fmt::format("{:016x}", access::random_bits())),
      lock_(open_locked(path("lock"))) {}

OwnedFolder::~OwnedFolder() {
  std::error_code ignored;
  fs::remove(lock_.path(), ignored);
}

bool OwnedFolder::repair() {
  const std::scoped_lock lock{mutex_};
  if (!lock_.is_deleted()) return false;
  lock_ = open_locked(path("lock"));
  return true;
}

std::vector<OwnedFolder::ForeignFile> OwnedFolder::foreign_files() const {
  std::map<std::string, bool> has_gone;
  std::vector<ForeignFile> files;
  for (const fs::path& file : list_folder(folder_)) {
    const std::string name = file.filename();
    const auto [owner, is_new] = has_gone.try_emplace(name.substr(0, owner_digits));
    if (!has_owner(file) || owner->first == owner_) continue;
    if (is_new) {
      const std::optional<File> lock = File::try_open(folder_ / (owner->first + ".lock"), O_RDONLY);
      owner->second = !lock || !lock->is_locked();
    }
    std::error_code ignored;
    if (is_content(file)) {
      files.push_back({file, name.substr(owner_digits + 1), owner->second});
    } else if (owner->second && fs::last_write_time(file, ignored) <
                                    fs::file_time_type::clock::now() - stale_lock_age) {
      fs::remove(file, ignored);
    }
  }
  return files;
}

bool OwnedFolder::take(const ForeignFile& file) {
  repair();
  std::error_code error;
  fs::rename(file.path, path(file.name), error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw DiskError{fmt::format("cannot move \"{}\": {}", file.path.string(), error.message())};
  return !error;
}

std::vector<fs::path> owned_files(const fs::path& folder) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, std::not_fn(is_content));
  return files;
}

}  // namespace statecast::rooms
