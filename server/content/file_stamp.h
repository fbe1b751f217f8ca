// Tells whether a file has changed, without reading it.
#pragma once

#include <sys/stat.h>

#include <array>
#include <cstdint>
#include <filesystem>

namespace statecast {

class FileStamp {
 public:
  /// A missing file gets a stamp too.
  explicit FileStamp(std::filesystem::path path) : path_(std::move(path)) {
    struct stat status{};
    if (stat(path_.c_str(), &status) != 0) return;
    marks_ = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_mode,
              static_cast<std::int64_t>(status.st_ino)};
  }

  bool operator==(const FileStamp&) const = default;

 private:
  std::filesystem::path path_;
  std::array<std::int64_t, 5> marks_{};
};

}  // namespace statecast
