// A temporary file that only its owner can read, for what must stay out of logs.
#pragma once

#include <filesystem>
#include <string_view>

namespace statecast::cli {

class SecretFile {
 public:
  /// Makes it in the folder for temporary files, with a new name that starts with `prefix`. Removes
  /// this user's files of that prefix whose processes have died. Throws std::system_error.
  SecretFile(std::string_view prefix, std::string_view text);
  SecretFile(const SecretFile&) = delete;
  SecretFile& operator=(const SecretFile&) = delete;
  ~SecretFile() { remove(); }

  const std::filesystem::path& path() const { return path_; }

 private:
  void remove() const;

  std::filesystem::path path_;
  int descriptor_ = -1;  ///< Holds the lock that shows the file to be in use.
};

}  // namespace statecast::cli
