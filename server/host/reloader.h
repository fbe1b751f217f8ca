// Hot reload (`--watch`): compiles a game on its own thread whenever its files are saved.
#pragma once

#include <mutex>
#include <utility>

#include "content/watcher.h"
#include "host/polling_thread.h"

namespace statecast::host {

class Reloader {
 public:
  explicit Reloader(Watcher watcher) : watcher_(std::move(watcher)) {}

  /// What has happened since the last call. It never waits for a load.
  std::optional<Watcher::News> take() {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    return lock ? std::exchange(news_, std::nullopt) : std::nullopt;
  }

 private:
  Watcher watcher_;
  std::mutex mutex_;
  std::optional<Watcher::News> news_;
  std::jthread thread_ = polling_thread([this](const std::stop_token&) {
    const std::scoped_lock lock{mutex_};
    if (!news_) news_ = watcher_.poll();
    return Watcher::interval;
  });
};

}  // namespace statecast::host
