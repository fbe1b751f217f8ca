// Hot reload: loads a game again whenever one of its files is saved. It has no thread or clock.
#pragma once

#include <chrono>
#include <functional>

#include "content/file_stamp.h"
#include "content/load.h"

namespace statecast {

/// Polls the files' stamps, which works on any file system and with any editor.
class FileWatcher {
 public:
  static constexpr std::chrono::milliseconds interval{100};

  /// Loads the game. Returns nothing after reporting errors.
  using Load = std::function<std::optional<Content>(Diagnostics&)>;

  struct PollResult {
    std::optional<Content> content;  ///< Set only if the game loaded and has changed.
    Diagnostics diagnostics;
  };

  FileWatcher(Content running, Load load) : content_(std::move(running)), load_(std::move(load)) {}

  /// Call this once per `interval`. Returns nothing unless the game or its errors have changed.
  std::optional<PollResult> poll();

 private:
  Content content_;
  Load load_;
  std::vector<FileStamp> seen_;    ///< At the last poll.
  std::vector<FileStamp> loaded_;  ///< Before the last load.
  std::string errors_;
  int polls_since_load_ = 0;
};

}  // namespace statecast
