// A file's next bytes, which wait on disk beside it until they replace it in one step.
#pragma once

#include "recording/disk.h"

namespace statecast::editing {

/// A call that fails throws DiskError. Unless it is committed, it leaves nothing behind.
class StagedFile {
 public:
  /// `target` exists, and is no symbolic link. It keeps its permissions, and its owner if it can.
  StagedFile(std::filesystem::path target, std::string_view bytes);

  void commit() const;

 private:
  /// Removes the temporary file, even if the constructor throws.
  struct Temporary {
    explicit Temporary(std::filesystem::path name) : path(std::move(name)) {}
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary();

    std::filesystem::path path;
  };

  std::filesystem::path target_;
  Temporary temporary_;
};

}  // namespace statecast::editing
