// Hot reload (`--watch`): compiles a game on its own thread whenever its files are saved.
#pragma once

#include <mutex>
#include <utility>

#include "content/file_watcher.h"
#include "host/threads/polling_thread.h"

namespace statecast::host {

class Reloader {
 public:
  explicit Reloader(FileWatcher watcher) : watcher_(std::move(watcher)) {}

  /// What has happened since the last call. It never waits for a load.
  std::optional<FileWatcher::PollResult> take() {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    return lock ? std::exchange(poll_result_, std::nullopt) : std::nullopt;
  }

 private:
  FileWatcher watcher_;
  std::mutex mutex_;
  std::optional<FileWatcher::PollResult> poll_result_;
  std::jthread thread_ = polling_thread([this](const std::stop_token&) {
    const std::scoped_lock lock{mutex_};
    if (!poll_result_) poll_result_ = watcher_.poll();
    return FileWatcher::interval;
  });
};

}  // namespace statecast::host
