#include "host/storage/owned_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include "system/entropy.h"

namespace statecast::rooms {
namespace {

namespace fs = std::filesystem;

fs::path lock_of(fs::path folder) { return folder += ".lock"; }

std::vector<fs::path> owners_in(const fs::path& common) {
  std::vector<fs::path> folders = list_folder(common);
  std::erase_if(folders, [](const fs::path& path) { return path.has_extension() || path.filename().string().starts_with('.'); });
  return folders;
}

void remove_if_empty(const fs::path& folder) {
  if (std::error_code not_empty; fs::remove(folder, not_empty)) fs::remove(lock_of(folder), not_empty);
}

}  // namespace

OwnedFolder::OwnedFolder(const fs::path& common)
    : own_(common / fmt::format("{:016x}", access::random_bits())) {
  create();
}

OwnedFolder::~OwnedFolder() { remove_if_empty(own_); }

// The lock comes first, so that nobody sees the folder without it.
void OwnedFolder::create() {
  if (!lock_ || lock_->is_deleted()) lock_ = open_locked(lock_of(own_));
  if (const std::error_code error = create_private_folders(own_))
    throw DiskError{fmt::format("cannot write \"{}\": {}", own_.string(), error.message())};
  sync_folder_of(own_);
}

bool OwnedFolder::repair() {
  const std::scoped_lock lock{mutex_};
  if (std::error_code ignored; !lock_->is_deleted() && fs::exists(own_, ignored)) return false;
  create();
  return true;
}

std::vector<OwnedFolder::ForeignFile> OwnedFolder::foreign_files() const {
  std::vector<ForeignFile> files;
  for (const fs::path& folder : owners_in(own_.parent_path())) {
    if (folder == own_) continue;
    const std::optional<File> lock = File::try_open(lock_of(folder), O_RDONLY);
    const bool is_abandoned = !lock || !lock->is_locked();
    for (fs::path& file : list_folder(folder)) {
      if (file.extension() != ".tmp") {
        files.push_back({std::move(file), is_abandoned});
      } else if (std::error_code ignored; is_abandoned) {
        fs::remove(file, ignored);
      }
    }
    if (is_abandoned) remove_if_empty(folder);
  }
  return files;
}

bool OwnedFolder::take(const fs::path& file) {
  repair();
  std::error_code error;
  fs::rename(file, path(file.filename()), error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw DiskError{fmt::format("cannot move \"{}\": {}", file.string(), error.message())};
  return !error;
}

std::vector<fs::path> owned_files(const fs::path& common) {
  std::vector<fs::path> files;
  for (const fs::path& folder : owners_in(common)) {
    for (fs::path& file : list_folder(folder)) {
      if (file.extension() != ".tmp") files.push_back(std::move(file));
    }
  }
  return files;
}

}  // namespace statecast::rooms
