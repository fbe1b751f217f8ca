// Hot reload (`--watch`): compiles a game on its own thread whenever its files are saved.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "content/watcher.h"

namespace statecast::host {

class Reloader {
 public:
  explicit Reloader(Watcher watcher) : watcher_(std::move(watcher)) {}
  Reloader(const Reloader&) = delete;
  Reloader& operator=(const Reloader&) = delete;

  /// What has happened since the last call. It never waits for a load.
  std::optional<Watcher::News> take();

 private:
  void watch(const std::stop_token& stop);

  Watcher watcher_;
  std::mutex mutex_;
  std::condition_variable_any stopping_;
  std::optional<Watcher::News> news_;
  std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

}  // namespace statecast::host
