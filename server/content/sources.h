// Everything that a game was compiled from. A recording stores it in order to be self-contained.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compiler/compile.h"

namespace statecast {

/// The bytes of files, by their paths from the game's folder.
using Files = std::map<std::string, std::string>;

/// An immutable set of files. Equal sets share one copy, because every room with its own parameters
/// has the same large level among its files.
class SharedFiles {
 public:
  // NOLINTBEGIN(google-explicit-constructor): this is a way to hold Files, not something else.
  SharedFiles(Files files = {});
  operator const Files&() const { return *files_; }
  // NOLINTEND(google-explicit-constructor)

  const Files& operator*() const { return *files_; }
  const Files* operator->() const { return files_.get(); }
  bool operator==(const SharedFiles& other) const {
    return files_ == other.files_ || *files_ == *other;
  }

 private:
  std::shared_ptr<const Files> files_;
};

struct Sources {
  std::string main = "game.yaml";
  SharedFiles files;
  std::vector<Override> overrides;

  bool operator==(const Sources&) const = default;
};

}  // namespace statecast
